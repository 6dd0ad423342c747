// Opens a run, fills its timeline, and moves the cursor.
import { batch } from "@preact/signals";
import { ask, imageOf } from "./emulator.ts";
import type { Address, Beam, Manifest, Moment } from "./protocol.ts";
import * as state from "./state.ts";

const THUMBNAILS = 48;
const THUMBNAIL_SIZE = { resizeWidth: 120, resizeHeight: 92, resizeQuality: "medium" } as const;

/** As late in a frame as the cursor goes, where all of the picture shows. */
export const endOf = (frame: number): Beam => ({ frame, vpos: 999, hpos: 999 });

/** Where what happened in that slot has happened. */
export const justAfter = (beam: Beam): Beam => ({ ...beam, hpos: beam.hpos + 1 });

let opened: Manifest | null = null;
/** The frames before this one have been run, so going there is quick. */
let reached = 0;
/** Counts timelines, so that work on an old one ends. */
let generation = 0;
let surveying = false;
let moving: Promise<void> = Promise.resolve();

export async function open(manifest: Manifest, files: Uint8Array[]): Promise<void> {
  const machine = await ask("open", manifest, files);
  generation++;
  opened = manifest;
  reached = 0;
  surveying = false;
  state.sources.clear();
  manifest.files.forEach(({ role, name, path }, i): void => {
    const lines = (): string[] => new TextDecoder().decode(files[i]).split("\n");
    if (role === "source") state.sources.set(name, { lines, path });
  });
  batch((): void => {
    state.machine.value = machine;
    state.title.value = document.title = manifest.name;
    state.frameCount.value = manifest.frames;
    state.survey.value = manifest.survey;
    state.frame.value = state.moment.value = state.lineage.value = null;
    state.filled.value = 0;
    state.thumbnails.value = [];
    state.hidden.value = { planes: 0, sprites: 0 };
    state.message.value = "";
  });
}

// ---- The timeline

async function fillSome(): Promise<void> {
  const mine = generation;
  const count = state.frameCount.value;
  const shots = Math.min(THUMBNAILS, count);
  const shot = Math.floor(((state.thumbnails.value.length + 0.5) * count) / shots);
  const answer = await ask("fill", { until: Math.min(shot + 1, count) });
  const image = answer.bytes.length && (await createImageBitmap(imageOf(answer), THUMBNAIL_SIZE));
  if (mine !== generation) return;
  reached = Math.max(reached, answer.filled);
  batch((): void => {
    state.filled.value = answer.filled;
    if (answer.ended) state.frameCount.value = answer.filled;
    if (answer.survey) state.survey.value = answer.survey;
    if (image && shot < count && state.thumbnails.value.at(-1)?.frame !== shot)
      state.thumbnails.value = [...state.thumbnails.value, { frame: shot, image }];
  });
}

/** In the time that the user leaves free. */
export async function fillTimeline(): Promise<void> {
  const mine = ++generation;
  if (!state.survey.value && !surveying) {
    surveying = true;
    await ask("survey", {});
  }
  while (mine === generation && state.filled.value < state.frameCount.value) {
    await moving;
    if (mine !== generation || state.playing.value) return;
    await fillSome();
  }
}

/** Playing has gone past the end, or input has changed what follows. */
export function endRunAt(frames: number): void {
  generation++;
  reached = frames;
  surveying = false;
  if (opened) opened.checksum = null;
  batch((): void => {
    state.frameCount.value = frames;
    state.survey.value = state.frame.value = state.lineage.value = null;
    state.filled.value = 0;
    state.thumbnails.value = [];
  });
}

// ---- The cursor

async function loadPicture(frame: number): Promise<ImageData> {
  const { planes, sprites } = state.hidden.value;
  const answer = await ask("picture", { frame, planes, sprites });
  const expected = frame === opened?.at?.frame && !planes && !sprites ? opened.checksum : null;
  if (expected !== null && expected !== answer.checksum)
    state.message.value =
      "This frame differs from the one that ocsemu saw. The program may look at files that it " +
      "never reads, or the page may be of another version.";
  return imageOf(answer);
}

async function arrive(moment: Moment, focus: Address | null): Promise<void> {
  const { frame, vpos, hpos } = moment.beam;
  const isNew = state.frame.value?.number !== frame;
  const picture = isNew ? await loadPicture(frame) : state.picture.value;
  const shown = isNew ? await ask("frame", { frame }) : state.frame.value;
  if (state.playing.value) return;
  batch((): void => {
    state.picture.value = picture;
    state.frame.value = shown;
    state.moment.value = moment;
    state.focus.value = focus;
    if (moment.note) state.message.value = moment.note;
  });
  history.replaceState(null, "", linkTo({ frame, vpos, hpos }));
}

function enqueue(move: () => Promise<void>): void {
  const done = moving.then(move);
  moving = done.catch((): void => undefined);
  state.attempt(done);
}

/** Until the cursor has come to where it was sent. */
export const settled = (): Promise<void> => moving;

/** Of several calls in quick succession, only the last is sure to count. */
export function goTo(where: Beam, focus: Address | null = null): void {
  const last = Math.max(state.frameCount.value - 1, 0);
  const beam = { ...where, frame: Math.min(Math.max(where.frame, 0), last) };
  const isWanted = (): boolean => state.heading.value === beam && !state.playing.value;
  state.heading.value = beam;
  enqueue(async (): Promise<void> => {
    try {
      while (isWanted() && reached <= Math.min(beam.frame, state.frameCount.value - 1))
        await fillSome();
      if (isWanted()) await arrive(await ask("go", beam), focus);
    } finally {
      if (state.heading.value === beam) state.heading.value = null;
    }
  });
}

export function moveByFrames(count: number): void {
  const beam = state.cursor.value;
  if (beam) goTo({ ...beam, frame: beam.frame + count });
}

export function step(back: boolean): void {
  enqueue(async (): Promise<void> => {
    await arrive(await ask("step", { unit: state.unit.value, back }), null);
  });
}

/** To the next time in this frame that the CPU comes there. */
export function visit(address: number): void {
  enqueue(async (): Promise<void> => {
    await arrive(await ask("visit", { address }), null);
  });
}

export function hideLayers(kind: "planes" | "sprites", mask: number): void {
  state.hidden.value = { ...state.hidden.value, [kind]: mask };
  enqueue(async (): Promise<void> => {
    const shown = state.frame.value;
    if (shown) state.picture.value = await loadPicture(shown.number);
  });
}

let pixelsPicked = 0;

export async function pickPixel(x: number, y: number): Promise<void> {
  const mine = ++pixelsPicked;
  const run = generation;
  state.tab.value = "Pixel";
  await moving;
  let lineage = await ask("pixel", { frame: state.frame.value?.number ?? 0, x, y });
  goTo(lineage.pixel.beam);
  while (mine === pixelsPicked && run === generation) {
    state.lineage.value = lineage;
    await moving;
    if (lineage.complete || mine !== pixelsPicked) return;
    if (state.playing.value) break;
    lineage = await ask("lineage", {});
  }
  // Nothing will finish this search.
  if (mine === pixelsPicked) state.lineage.value = null;
}

// ---- Links

export function linkTo({ frame, vpos, hpos }: Beam): string {
  return `#frame=${frame}&beam=${vpos},${hpos}`;
}

/** Also to the view that is open, and its pixel. */
export function linkToView(beam: Beam): string {
  const pixel = state.tab.value === "Pixel" && state.lineage.value?.pixel;
  return pixel
    ? `${linkTo(pixel.beam)}&pixel=${pixel.x},${pixel.y}`
    : `${linkTo(beam)}&view=${state.tab.value}`;
}

/** Follows "#frame=12&beam=100,20&view=Blit" or "#frame=12&pixel=300,80". Only the frame is needed. */
export function followLink(link: string): boolean {
  const values = new URLSearchParams(link.slice(1));
  const pair = (name: string): number[] =>
    /^(\d+),(\d+)$/
      .exec(values.get(name) ?? "")
      ?.slice(1)
      .map(Number) ?? [];
  const frame = values.get("frame") ?? "";
  if (!/^\d+$/.test(frame)) return false;
  const end = endOf(Number(frame));
  const [vpos = end.vpos, hpos = end.hpos] = pair("beam");
  const [x, y] = pair("pixel");
  state.tab.value = state.TABS.find((tab) => tab === values.get("view")) ?? state.tab.value;
  goTo({ frame: end.frame, vpos, hpos });
  if (x !== undefined && y !== undefined) state.attempt(pickPixel(x, y));
  return true;
}
