// What the views share. They redraw when a signal that they have read changes.
import { computed, signal } from "@preact/signals";
import type { Answer } from "./emulator.ts";
import type { Address, Beam, Lineage, Machine, Moment, Survey, Unit } from "./protocol.ts";

export const TABS = ["Source", "Pixel", "Blit", "Copper", "Memory", "Chips", "Events"] as const;
export const SCREEN_MODES = ["Picture", "Both", "Slots"] as const;
export const SLOT_PIXELS = 4;
export type Tab = (typeof TABS)[number];

// The run.
export const title = signal("");
export const machine = signal<Machine | null>(null);
export const sources = new Map<string, { lines: () => string[]; path?: string | null }>();
export const frameCount = signal(0);
export const survey = signal<Survey | null>(null);
export const filled = signal(0);
export const thumbnails = signal<{ frame: number; image: ImageBitmap }[]>([]);

// The cursor.
export const frame = signal<Answer<"frame"> | null>(null);
export const moment = signal<Moment | null>(null);
export const picture = signal<ImageData | ImageBitmap | null>(null);
/** Where the cursor is on its way to. */
export const heading = signal<Beam | null>(null);
export const cursor = computed((): Beam | null => heading.value ?? moment.value?.beam ?? null);
export const playedFrame = signal<number | null>(null);
/** Whether the Amiga has the mouse and the keyboard. */
export const captured = signal(false);
export const playing = computed((): boolean => playedFrame.value !== null);

// What the user has chosen.
export const tab = signal<Tab>("Source");
export const screenMode = signal<(typeof SCREEN_MODES)[number]>("Picture");
export const unit = signal<Unit>("instruction");
export const hidden = signal({ planes: 0, sprites: 0 });
export const lineage = signal<Lineage | null>(null);
/** Code to show in place of the CPU's, until the cursor moves on. */
export const focus = signal<Address | null>(null);
export const helping = signal(false);
export const message = signal("");

/** For a click or a key: a failure is shown, and not lost. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown): void => {
    message.value = error instanceof Error ? error.message : String(error);
  });
}

/** Colour clocks from the start of the frame that is shown, or just outside it. */
export function timeOf(beam: Beam): number {
  const shown = frame.value;
  if (!shown || beam.frame < shown.number) return 0;
  const end = shown.line_starts.at(-1) ?? 0;
  return beam.frame > shown.number ? end : (shown.line_starts[beam.vpos] ?? end) + beam.hpos;
}

export function beamAt(time: number): Beam {
  const starts = frame.value?.line_starts.slice(0, -1) ?? [];
  const vpos = Math.max(
    starts.findLastIndex((start): boolean => start <= time),
    0,
  );
  return { frame: frame.value?.number ?? 0, vpos, hpos: Math.floor(time - (starts[vpos] ?? 0)) };
}
