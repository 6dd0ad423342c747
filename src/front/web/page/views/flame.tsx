// One frame from left to right: the CPU's routines as a flame graph, and the blits under it.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Frame } from "../protocol.ts";
import * as state from "../state.ts";
import { goTo } from "../travel.ts";
import { nameOf, percent, pointerShare } from "./parts.tsx";

const NARROWEST_VIEW = 60;
/** Less of the view than this would not show. */
const NARROWEST_BAR = 1 / 2500;

interface View {
  start: number;
  length: number;
}

function hueOf(name: string): number {
  let hash = 0;
  for (const letter of name) hash = (hash * 31 + letter.charCodeAt(0)) % 997;
  return 20 + ((hash * 7) % 36);
}

function placeIn(view: View, start: number, end: number): Record<string, string> | null {
  const left = Math.max((start - view.start) / view.length, 0);
  const width = Math.min((end - view.start) / view.length, 1) - left;
  return width < NARROWEST_BAR ? null : { left: percent(left), width: percent(width) };
}

export const inLines = (clocks: number): string =>
  (clocks / (state.machine.value?.slots ?? 1)).toFixed(1);

function Routines({ frame, view }: { frame: Frame; view: View }): JSX.Element {
  const rows = frame.spans.reduce((most, span) => Math.max(most, span.depth + 1), 4);
  return (
    <div class="routines">
      {frame.spans.map(({ start, end, depth, name, idle }) => {
        const place = placeIn(view, start, end);
        const row = { top: percent(depth / rows), height: percent(1 / rows), "--hue": hueOf(name) };
        return (
          place && (
            <div
              class={idle ? "span idle" : depth ? "span" : "span root"}
              style={{ ...place, ...row }}
              title={`${name}: ${inLines(end - start)} lines`}
            >
              {name}
            </div>
          )
        );
      })}
    </div>
  );
}

function Blits({ frame, view }: { frame: Frame; view: View }): JSX.Element {
  return (
    <div class="blits">
      {frame.blits.items.map(({ start, end, job, starter }) => {
        const [from, to] = [state.timeOf(start), end ? state.timeOf(end) : Infinity];
        const place = placeIn(view, from, Math.max(to, from + view.length * NARROWEST_BAR * 2));
        const name = starter?.at.symbol ?? job.uses;
        return (
          place && (
            <div
              class="span blit"
              style={place}
              title={`${job.uses} ${job.text}${starter ? `, from ${nameOf(starter.at)}` : ""}`}
              onPointerDown={() => (state.tab.value = "Blit")}
            >
              {name}
            </div>
          )
        );
      })}
    </div>
  );
}

function Ruler({ frame, view }: { frame: Frame; view: View }): JSX.Element {
  const lines = view.length / (state.machine.value?.slots ?? 1);
  const gap = [1, 2, 5, 10].find((size) => lines / size < 20) ?? 20;
  return (
    <div class="ruler">
      {frame.line_starts.map(
        (start, line) =>
          line % gap === 0 &&
          start >= view.start && (
            <span style={{ left: percent((start - view.start) / view.length) }}>{line}</span>
          ),
      )}
    </div>
  );
}

function Cursor({ view }: { view: View }): JSX.Element | null {
  const beam = state.cursor.value;
  return (
    beam && (
      <i
        class="cursor"
        style={{ left: percent((state.timeOf(beam) - view.start) / view.length) }}
      />
    )
  );
}

export function Flame(): JSX.Element {
  const frame = state.playing.value ? null : state.frame.value;
  const whole = frame?.line_starts.at(-1) ?? 1;
  const zoomed = useSignal<View | null>(null);
  const view = useMemo(
    (): View => zoomed.value ?? { start: 0, length: whole },
    [zoomed.value, whole],
  );
  const zoom = (factor: number, about: number, shift = 0): void => {
    const length = Math.min(Math.max(view.length * factor, NARROWEST_VIEW), whole);
    const start = about - ((about - view.start) * length) / view.length + shift * length;
    zoomed.value =
      length < whole ? { start: Math.min(Math.max(start, 0), whole - length), length } : null;
  };
  const timeAt = (event: MouseEvent): number => view.start + pointerShare(event)[0] * view.length;
  const scrub = (event: PointerEvent): void => {
    if (event.buttons === 1) goTo(state.beamAt(timeAt(event)));
  };
  const turn = (event: WheelEvent): void => {
    event.preventDefault();
    zoom(2 ** (event.deltaY / 200), timeAt(event), event.deltaX / 1000);
  };
  const zoomButton = (label: string, sign: string, factor: number): JSX.Element => (
    <button
      class="link"
      aria-label={label}
      title={label}
      onClick={() => zoom(factor, state.cursor.value ? state.timeOf(state.cursor.value) : 0)}
    >
      {sign}
    </button>
  );
  return (
    <section class="flame" aria-label="This frame">
      <div class="labels">
        <span>
          Line {zoomButton("Zoom in", "+", 1 / 4)}
          {zoomButton("Zoom out", "−", 4)}
        </span>
        <span class="grow">CPU</span>
        <span>Blitter</span>
      </div>
      {frame && (
        <div class="tracks" onPointerDown={scrub} onPointerMove={scrub} onWheel={turn}>
          <Ruler frame={frame} view={view} />
          <Routines frame={frame} view={view} />
          <Blits frame={frame} view={view} />
          <Cursor view={view} />
        </div>
      )}
    </section>
  );
}
