// The page's layout, and how it starts.
import { render, type JSX } from "preact";
import { embeddedBytes, embeddedText, gunzipped } from "./emulator.ts";
import { listenToKeys } from "./keys.ts";
import { pause, play, stopPlaying } from "./player.ts";
import type { Manifest } from "./protocol.ts";
import * as state from "./state.ts";
import { fillTimeline, followLink, goTo, open, pickPixel } from "./travel.ts";
import { Flame } from "./views/flame.tsx";
import { Header, Help } from "./views/header.tsx";
import { Panel } from "./views/panel.tsx";
import { Screen } from "./views/screen.tsx";
import { Timeline } from "./views/timeline.tsx";

const LARGEST_FILE = 64 << 20;

async function contentsOf(file: File): Promise<ArrayBuffer> {
  const stream = /\.(adz|gz)$/i.test(file.name) ? gunzipped(file) : file.stream();
  let size = 0;
  const limit = new TransformStream<Uint8Array>({
    transform(chunk, output): void {
      if ((size += chunk.length) > LARGEST_FILE) output.error();
      else output.enqueue(chunk);
    },
  });
  return new Response(stream.pipeThrough(limit)).arrayBuffer().catch((): never => {
    const fault = size > LARGEST_FILE ? "larger than the limit of 64 MB" : "damaged, or a folder";
    throw new Error(`${file.name} is ${fault}.`);
  });
}

async function openDropped(dropped: File[], title?: string): Promise<void> {
  const files = dropped.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const contents = await Promise.all(files.map(contentsOf));
  const manifest: Manifest = {
    name: title ?? files[0]?.name ?? "",
    ...{ frames: 0, at: null, survey: null, checksum: null, pixel: null, plays: true },
    files: files.map(({ name }) => ({ role: "dropped", name })),
  };
  pause();
  await open(
    manifest,
    contents.map((buffer) => new Uint8Array(buffer)),
  );
  stopPlaying();
  state.heading.value = null;
  play();
}

/** Takes the next file that the user gives, in place of opening it. */
let awaitsFile: ((file: File) => void) | null = null;

async function askForFile(name: string): Promise<Uint8Array> {
  state.message.value = `This run needs the ROM ${name}, which the page does not hold. Drop it here.`;
  const file = await new Promise<File>((resolve) => (awaitsFile = resolve));
  awaitsFile = null;
  return new Uint8Array(await file.arrayBuffer());
}

function openFiles(list: FileList | null | undefined): void {
  if (list?.[0] && awaitsFile) awaitsFile(list[0]);
  else if (list?.length) state.attempt(openDropped([...list]));
}

function Page(): JSX.Element {
  const isQuiet = state.playing.value || !state.machine.value;
  return (
    <div class={isQuiet && !state.frameCount.value ? "page bare" : "page"}>
      <Header openFiles={openFiles} />
      <Timeline />
      <Screen />
      <Panel />
      <Flame />
      {state.helping.value && <Help />}
      {state.message.value && (
        <div class="message" role="alert" onClick={() => (state.message.value = "")}>
          {state.message}
        </div>
      )}
    </div>
  );
}

async function start(manifest: Manifest): Promise<void> {
  state.title.value = manifest.name;
  state.frameCount.value = manifest.frames;
  state.survey.value = manifest.survey;
  if (embeddedText("poster"))
    state.picture.value = await createImageBitmap(new Blob([embeddedBytes("poster")]));
  const files: Uint8Array[] = [];
  for (const [i, { name, missing }] of manifest.files.entries())
    files.push(missing ? await askForFile(name) : embeddedBytes(`file-${i}`));
  await open(manifest, files);
  if (manifest.plays) {
    play();
    return;
  }
  state.attempt(fillTimeline());
  if (followLink(location.hash) || !manifest.at) return;
  goTo(manifest.at);
  if (manifest.pixel) await pickPixel(...manifest.pixel);
}

render(<Page />, document.body.appendChild(document.createElement("div")));
listenToKeys();
addEventListener("hashchange", (): void => {
  pause();
  followLink(location.hash);
});
addEventListener("dragover", (event): void => {
  event.preventDefault();
});
addEventListener("drop", (event): void => {
  event.preventDefault();
  openFiles(event.dataTransfer?.files);
});
state.attempt(
  embeddedText("manifest")
    ? start(JSON.parse(embeddedText("manifest")) as Manifest)
    : openDropped([new File([embeddedBytes("demo")], "demo.adz")], "The built-in demo"),
);
