// The page's end of the worker, and what the page carries.
import type { Question, Reply, Requests } from "./protocol.ts";

export type Answer<Name extends keyof Requests> = Requests[Name][1] & {
  bytes: Uint8Array<ArrayBuffer>;
};

export function embeddedText(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

export function embeddedBytes(id: string): Uint8Array<ArrayBuffer> {
  const text = atob(embeddedText(id));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function gunzipped(packed: Blob): ReadableStream<Uint8Array> {
  return packed.stream().pipeThrough(new DecompressionStream("gzip"));
}

function unpack(id: string): Promise<ArrayBuffer> {
  return new Response(gunzipped(new Blob([embeddedBytes(id)]))).arrayBuffer();
}

const waiting: ((reply: Reply) => void)[] = [];

async function startWorker(): Promise<Worker> {
  const script = await unpack("worker");
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  worker.onmessage = ({ data }: MessageEvent<Reply>): void => waiting.shift()?.(data);
  worker.postMessage(await unpack("emulator"));
  return worker;
}

const starting = startWorker();

/** Requests are answered in order. A refusal is thrown. */
export async function ask<Name extends keyof Requests>(
  name: Name,
  values: Requests[Name][0],
  files: Uint8Array[] = [],
): Promise<Answer<Name>> {
  const worker = await starting;
  const { answer, bytes } = await new Promise<Reply>((resolve): void => {
    waiting.push(resolve);
    worker.postMessage({ request: { ...values, request: name }, files } satisfies Question);
  });
  if (answer.error !== undefined) throw new Error(answer.error);
  return { ...answer, bytes } as Answer<Name>;
}

export function imageOf(answer: {
  width: number;
  height: number;
  bytes: Uint8Array<ArrayBuffer>;
}): ImageData {
  const { width, height, bytes } = answer;
  return new ImageData(new Uint8ClampedArray(bytes.buffer, 0, 4 * width * height), width, height);
}
