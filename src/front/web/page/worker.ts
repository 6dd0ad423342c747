// Runs the emulator off the page's thread. Its first message is the WebAssembly; each later one is
// a request, which gets one reply.
import type { Question, Reply } from "./protocol.ts";

interface Emulator {
  HEAPU8: Uint8Array;
  _web_add_file(size: number): number;
  _web_answer(): void;
  _web_request(size: number): number;
  _web_part(index: number): number;
  _web_part_size(index: number): number;
}

/** Emscripten's loader, which the build puts in front of this file. */
declare function createEmulator(settings: { wasmBinary: ArrayBuffer }): Promise<Emulator>;

function answer(emulator: Emulator, { request, files }: Question): Reply {
  // Making room may move the heap, so it comes first.
  const put = (bytes: Uint8Array, address: number): void => {
    emulator.HEAPU8.set(bytes, address);
  };
  const part = (index: number): Uint8Array<ArrayBuffer> => {
    const start = emulator._web_part(index);
    return emulator.HEAPU8.slice(start, start + emulator._web_part_size(index));
  };
  for (const file of files) put(file, emulator._web_add_file(file.length));
  const text = new TextEncoder().encode(JSON.stringify(request));
  put(text, emulator._web_request(text.length));
  emulator._web_answer();
  return { answer: JSON.parse(new TextDecoder().decode(part(0))) as object, bytes: part(1) };
}

onmessage = (first: MessageEvent<ArrayBuffer>): void => {
  const loading = createEmulator({ wasmBinary: first.data });
  onmessage = ({ data }: MessageEvent<Question>): void => {
    void loading
      .then((emulator): Reply => answer(emulator, data))
      .catch((error: unknown): Reply => ({
        answer: { error: `The emulator has failed: ${String(error)}` },
        bytes: new Uint8Array(),
      }))
      .then((reply): void => {
        postMessage(reply, { transfer: [reply.bytes.buffer] });
      });
  };
};
