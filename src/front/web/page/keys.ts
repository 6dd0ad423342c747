// The keyboard: the page's, or the Amiga's while the picture holds the mouse.
import { allowSound, pause, sendInput, togglePlay } from "./player.ts";
import type { Unit } from "./protocol.ts";
import * as state from "./state.ts";
import { endOf, goTo, hideLayers, linkToView, moveByFrames, pickPixel, step } from "./travel.ts";
import { zoomAtCursor } from "./views/flame.tsx";
import { eventsOf } from "./views/timeline.tsx";

export const UNITS: Record<Unit, string> = {
  slot: "DMA slot",
  instruction: "CPU instruction",
  copper: "Copper instruction",
  word: "Blitter word",
};

/** Rows of the Amiga's keyboard, each with the raw code of its first key. */
const AMIGA_ROWS: [number, string][] = [
  [0x00, "Backquote 1 2 3 4 5 6 7 8 9 0 Minus Equal Backslash - Numpad0"],
  [0x10, "Q W E R T Y U I O P BracketLeft BracketRight - Numpad1 Numpad2 Numpad3"],
  [0x20, "A S D F G H J K L Semicolon Quote - - Numpad4 Numpad5 Numpad6"],
  [0x30, "IntlBackslash Z X C V B N M Comma Period Slash - NumpadDecimal Numpad7 Numpad8 Numpad9"],
  [0x40, "Space Backspace Tab NumpadEnter Enter Insert Delete - - - NumpadSubtract -"],
  [0x4c, "ArrowUp ArrowDown ArrowRight ArrowLeft F1 F2 F3 F4 F5 F6 F7 F8 F9 F10"],
  [0x5a, "Home PageUp NumpadDivide NumpadMultiply NumpadAdd End"],
  [0x60, "ShiftLeft ShiftRight CapsLock ControlLeft AltLeft AltRight MetaLeft MetaRight"],
];

const amigaKeys = new Map(
  AMIGA_ROWS.flatMap(([first, names]) =>
    names.split(" ").map((name, i): [string, number] => [name, first + i]),
  ),
);

/** As in the window, these keys also work the joystick, in the order of its bits. */
const JOYSTICK = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "ControlLeft", "AltLeft"];
let joystick = 0;

const heldKeys = new Set<string>();

function passKey(name: string, isDown: boolean): void {
  const code = amigaKeys.get(name.replace(/^(Key|Digit)/, ""));
  if (code === undefined || heldKeys.has(name) === isDown) return;
  heldKeys[isDown ? "add" : "delete"](name);
  sendInput(isDown ? "key-down" : "key-up", code);
  if (!JOYSTICK.includes(name)) return;
  const bit = 1 << JOYSTICK.indexOf(name);
  sendInput("joystick", (joystick = isDown ? joystick | bit : joystick & ~bit));
}

function next<Item>(items: readonly Item[], current: Item): Item {
  return items[(items.indexOf(current) + 1) % items.length] ?? current;
}

function jump(frames: number[], back: boolean): void {
  const here = state.cursor.value?.frame ?? 0;
  const frame = back ? frames.findLast((f) => f < here) : frames.find((f) => f > here);
  if (frame !== undefined) goTo(endOf(frame));
}

function markedFrames(): number[] {
  return eventsOf(state.survey.value).map((mark) => mark.beam.frame);
}

function moveByLine(back: boolean): void {
  const beam = state.cursor.value;
  if (beam) goTo({ ...beam, vpos: Math.max(beam.vpos + (back ? -1 : 1), 0) });
}

/** Shows each plane alone in turn, and then all. */
function showNextPlane(): void {
  hideLayers("planes", next([0, 62, 61, 59, 55, 47, 31], state.hidden.value.planes));
}

function pickPixelAtBeam(): void {
  const [machine, beam] = [state.machine.value, state.cursor.value];
  if (!machine || !beam) return;
  const within = (value: number, size: number): number => Math.min(Math.max(value, 0), size - 1);
  const x = within(state.SLOT_PIXELS * beam.hpos - machine.left, machine.width);
  state.attempt(pickPixel(x, within(beam.vpos - machine.first_line, machine.height)));
}

export function fullScreen(): void {
  state.attempt(document.querySelector(".stage")?.requestFullscreen() ?? Promise.resolve());
}

export async function copyLink(): Promise<void> {
  const beam = state.cursor.value;
  if (!beam) return;
  await navigator.clipboard.writeText(new URL(linkToView(beam), location.href).href);
  state.message.value = "The link to this moment is on the clipboard.";
}

interface Shortcut {
  keys: string[];
  label: string;
  help: string;
  /** Gets the key's place in `keys`. */
  run(index: number): void;
  whilePlaying?: boolean;
}

// prettier-ignore
export const SHORTCUTS: Shortcut[] = [
  { keys: [" "], label: "Space", help: "Play or pause", run: togglePlay, whilePlaying: true },
  { keys: ["ArrowLeft", "ArrowRight"], label: "← →", help: "A frame back or on",
    run: (i) => moveByFrames(i ? 1 : -1) },
  { keys: ["PageUp", "PageDown"], label: "PgUp PgDn", help: "Fifty frames",
    run: (i) => moveByFrames(i ? 50 : -50) },
  { keys: ["Home", "End"], label: "Home End", help: "The first or last frame",
    run: (i) => goTo(endOf(i ? Infinity : 0)) },
  { keys: ["[", "]"], label: "[ ]", help: "The previous or next mark",
    run: (i) => jump(markedFrames(), !i) },
  { keys: ["w"], label: "W", help: "The worst frame",
    run: () => goTo(endOf(state.survey.value?.worst ?? 0)) },
  { keys: ["ArrowUp", "ArrowDown"], label: "↑ ↓", help: "A raster line back or on",
    run: (i) => moveByLine(!i) },
  { keys: [",", "."], label: ", .", help: "Step back or on", run: (i) => step(!i) },
  { keys: ["u"], label: "U", help: "Choose what a step is",
    run: () => state.unit.value = next(Object.keys(UNITS) as Unit[], state.unit.value) },
  { keys: ["-", "+", "="], label: "− +", help: "Zoom the flame graph", run: (i) => zoomAtCursor(i > 0) },
  { keys: ["p"], label: "P", help: "The history of the pixel under the beam", run: pickPixelAtBeam },
  { keys: ["a"], label: "A", help: "Each plane alone", run: showNextPlane },
  { keys: ["s"], label: "S", help: "Hide or show the sprites",
    run: () => hideLayers("sprites", state.hidden.value.sprites ? 0 : 0xff) },
  { keys: ["d"], label: "D", help: "Show the DMA slots",
    run: () => state.screenMode.value = next(state.SCREEN_MODES, state.screenMode.value) },
  { keys: state.TABS.map((_, i) => String(i + 1)), label: "1 to 7", help: "Choose a view",
    run: (i) => state.tab.value = state.TABS[i] ?? "Source" },
  { keys: ["f"], label: "F", help: "Full screen", run: fullScreen, whilePlaying: true },
  { keys: ["n"], label: "N", help: "Insert the next disk, while playing", whilePlaying: true,
    run: () => sendInput("disk", 0) },
  { keys: ["o"], label: "O", help: "Open a disk image or an executable", whilePlaying: true,
    run: () => document.querySelector<HTMLElement>("[type=file]")?.click() },
  { keys: ["l"], label: "L", help: "Copy a link to this moment",
    run: () => state.attempt(copyLink()) },
  { keys: ["?"], label: "?", help: "This list", whilePlaying: true,
    run: () => state.helping.value = !state.helping.value },
];

function onKey(event: KeyboardEvent): void {
  allowSound();
  const isDown = event.type === "keydown";
  if (document.pointerLockElement) {
    passKey(event.code, isDown);
    event.preventDefault();
    return;
  }
  const isTyping = event.target instanceof HTMLElement && event.target.matches("input, select");
  // Many keyboards need Alt, or AltGr as Ctrl and Alt, for a bracket.
  const isBrowsers = event.metaKey || (event.altKey ? event.key.length > 1 : event.ctrlKey);
  if (!isDown || isTyping || isBrowsers || event.defaultPrevented) return;
  if (event.key === "Escape") [state.helping.value, state.message.value] = [false, ""];
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
  if (!shortcut) return;
  event.preventDefault();
  if (!shortcut.whilePlaying) pause();
  shortcut.run(shortcut.keys.indexOf(key));
}

export function listenToKeys(): void {
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  addEventListener("pointerdown", allowSound);
  document.addEventListener("pointerlockchange", (): void => {
    state.captured.value = document.pointerLockElement !== null;
    for (const name of heldKeys) passKey(name, false);
  });
}
