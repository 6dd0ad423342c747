// What several views are built from.
import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { ask, type Answer } from "../emulator.ts";
import type { Address, Author, Beam, Bitmap, Requests } from "../protocol.ts";
import * as state from "../state.ts";
import { goTo, linkTo } from "../travel.ts";

export const hex = (value: number, digits: number): string =>
  "$" + value.toString(16).toUpperCase().padStart(digits, "0");
export const percent = (share: number): string => `${100 * share}%`;
export const amigaColor = (color: number): string => "#" + hex(color, 3).slice(1);
export const shortName = (path: string): string => path.split(/[/\\:]/).at(-1) ?? path;

export function nameOf(at: Address): string {
  if (at.symbol === null) return hex(at.address, 6);
  return at.offset ? `${at.symbol}+${hex(at.offset, 1)}` : at.symbol;
}

export function placeOf(at: Address): string {
  return at.source === null
    ? nameOf(at)
    : `${nameOf(at)} (${shortName(at.source)}:${at.line ?? 0})`;
}

/** Where the pointer is in the element that listens, from 0 to 1. */
export function pointerShare(event: MouseEvent): [number, number] {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  const share = (part: number): number => Math.min(Math.max(part, 0), 0.99999);
  // A mouse event gives the corner of its pixel, and a raster line is hardly taller than one.
  const middle = (place: number): number => Math.floor(place) + 0.5;
  return [
    share((middle(event.clientX) - box.left) / box.width),
    share((middle(event.clientY) - box.top) / box.height),
  ];
}

/** Asks whenever the values or `when` change, and keeps the last answer meanwhile. */
export function useAnswer<Name extends keyof Requests>(
  name: Name,
  values: Requests[Name][0] | null,
  when: unknown = null,
): Answer<Name> | Error | null {
  const result = useSignal<Answer<Name> | Error | null>(null);
  useEffect(() => {
    let isCurrent = true;
    const keep = (answer: Answer<Name> | Error): void => {
      if (isCurrent) result.value = answer;
    };
    if (values) ask(name, values).then(keep, keep);
    return (): void => {
      isCurrent = false;
    };
  }, [JSON.stringify(values), when]);
  return values && result.value;
}

export function Hint({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="hint">{children}</p>;
}

/** Goes to a moment, and may open a view there. */
export function Jump(props: {
  beam: Beam;
  tab?: state.Tab;
  at?: Address | null;
  children: ComponentChildren;
}): JSX.Element {
  const follow = (event: Event): void => {
    event.preventDefault();
    goTo(props.beam, props.at);
    if (props.tab) state.tab.value = props.tab;
  };
  return (
    <a class="link" href={linkTo(props.beam)} onClick={follow}>
      {props.children}
    </a>
  );
}

export function AuthorLink({ author }: { author: Author }): JSX.Element {
  const isCopper = author.who === "copper";
  return (
    <Jump beam={author.beam} tab={isCopper ? "Copper" : "Source"} at={isCopper ? null : author.at}>
      {author.who === "CPU" ? placeOf(author.at) : author.name}
    </Jump>
  );
}

export function Swatch({ color }: { color: string }): JSX.Element {
  return <i class="swatch" style={{ background: color }} />;
}

export function Canvas(props: {
  width: number;
  height: number;
  class?: string;
  style?: Record<string, string>;
  /** It draws again when any of these changes. */
  of: unknown[];
  draw: (context: CanvasRenderingContext2D) => void;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = props;
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    context?.clearRect(0, 0, width, height);
    if (context) props.draw(context);
  }, [width, height, ...props.of]);
  return (
    <canvas ref={canvas} class={props.class} style={props.style} width={width} height={height} />
  );
}

export function fillImage(
  context: CanvasRenderingContext2D,
  colorAt: (x: number, y: number) => number | undefined,
  zoom = 1,
): void {
  const [width, height] = [context.canvas.width / zoom, context.canvas.height / zoom];
  const image = context.createImageData(width, height);
  const pixels = new DataView(image.data.buffer);
  for (let i = 0; i < width * height; i++) {
    const color = colorAt(i % width, Math.floor(i / width));
    if (color !== undefined) pixels.setUint32(4 * i, color * 256 + 255);
  }
  const small = new OffscreenCanvas(width, height);
  small.getContext("2d")?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(small, 0, 0, zoom * width, zoom * height);
}

/** How many of its rows are shown side by side. A chunky-to-planar pass is one word wide. */
export function foldOf({ width, height }: Bitmap): number {
  return width <= 5 && height > 128 * width ? Math.floor(20 / width) : 1;
}

/** With `before`, bits that have been set since are green, and those that were cleared red. */
export function BitmapFigure(props: {
  bitmap: Bitmap;
  before?: Bitmap | undefined;
  children: ComponentChildren;
}): JSX.Element {
  const { bitmap, before = bitmap } = props;
  const words = bitmap.width * foldOf(bitmap);
  const [width, height] = [16 * words, Math.ceil((bitmap.width * bitmap.height) / words)];
  const bit = ({ words }: Bitmap, i: number): number =>
    (parseInt(words[i >> 2] ?? "0", 16) >> (3 - (i & 3))) & 1;
  const colorAt = (x: number, y: number): number | undefined => {
    const i = y * width + x;
    if (i >> 4 === bitmap.marked_word) return bit(bitmap, i) ? 0xffd830 : 0x9a5a10;
    return [0x08090c, 0x4ade80, 0xf0605a, 0xdfe3ea][bit(bitmap, i) + 2 * bit(before, i)];
  };
  const zoom = Math.min(Math.max(Math.floor(Math.min(280 / width, 140 / height)), 1), 8);
  return (
    <figure>
      <figcaption>{props.children}</figcaption>
      <Canvas
        {...{ width, height }}
        style={{ width: `${width * zoom}px` }}
        of={[bitmap, before]}
        draw={(context) => {
          fillImage(context, colorAt);
        }}
      />
    </figure>
  );
}

const ROW_HEIGHT = 19;
const SPARE_ROWS = 10;

/** A long list, of which only the rows in sight exist. It keeps `current` in sight. */
export function Rows(props: {
  count: number;
  current: number;
  row: (index: number) => JSX.Element;
}): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const first = useSignal(0);
  const notePlace = (): void => {
    first.value = Math.max(Math.floor((box.current?.scrollTop ?? 0) / ROW_HEIGHT) - SPARE_ROWS, 0);
  };
  useLayoutEffect(() => {
    const list = box.current;
    if (!list) return;
    const offset = props.current * ROW_HEIGHT - list.scrollTop;
    if (offset < 0 || offset > list.clientHeight - 2 * ROW_HEIGHT)
      list.scrollTop += offset - list.clientHeight / 2;
    notePlace();
  }, [props.current, props.count]);
  const drawn = Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
  const length = Math.max(Math.min(drawn, props.count - first.value), 0);
  const style = {
    height: `${props.count * ROW_HEIGHT}px`,
    paddingTop: `${first.value * ROW_HEIGHT}px`,
  };
  return (
    <div class="rows" ref={box} onScroll={notePlace}>
      <div style={style}>{Array.from({ length }, (_, i) => props.row(first.value + i))}</div>
    </div>
  );
}
