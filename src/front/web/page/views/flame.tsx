// One frame from left to right: the CPU's routines as a flame graph, and the blits under it.
import { computed, effect, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import type { Frame, Span } from "../protocol.ts";
import * as state from "../state.ts";
import { goTo } from "../travel.ts";
import { nameOf, percent, pointerShare } from "./parts.tsx";

const NARROWEST_VIEW = 60;
/** Less of the view than this would not show. */
const NARROWEST_BAR = 1 / 2500;
const ROW_HEIGHT = 15;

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

/** A letter or two would only be noise. */
function labelIn(view: View, start: number, end: number, name: string): string {
  return end - start < view.length / 50 ? "" : name;
}

export const inLines = (clocks: number): string =>
  (clocks / (state.machine.value?.slots ?? 1)).toFixed(1);

/** For one outermost routine's spans. Calls that last as long as it does join its row. */
function foldCalls(spans: Span[]): Span[] {
  const rows: Span[][] = [];
  for (const span of spans) (rows[span.depth - 1] ??= []).push(span);
  const timeIn = (row: Span[] = []): number =>
    row.reduce((sum, { start, end }) => sum + end - start, 0);
  const names: string[] = [];
  for (const row of rows) {
    const name = row[0]?.name ?? "";
    if (timeIn(row) < timeIn(rows[0]) || row.some((span) => span.idle || span.name !== name)) break;
    names.unshift(name);
  }
  if (names.length < 2) return spans;
  return spans.flatMap((span) => {
    if (span.depth === 1) return { ...span, name: names.join(" ‹ ") };
    return span.depth > names.length ? { ...span, depth: span.depth - names.length + 1 } : [];
  });
}

function spansIn(view: View, frame: Frame): Span[] {
  const roots: Span[] = [];
  const families = new Map<string, Span[]>();
  let family: Span[] = [];
  for (const span of frame.spans) {
    if (span.end <= view.start || span.start >= view.start + view.length) continue;
    if (span.depth === 1) families.set(span.name, (family = families.get(span.name) ?? []));
    (span.depth === 0 ? roots : family).push(span);
  }
  return [...roots, ...[...families.values()].flatMap(foldCalls)];
}

function Routines({ frame, view }: { frame: Frame; view: View }): JSX.Element {
  return (
    <div class="routines">
      <div>
        {spansIn(view, frame).map(({ start, end, depth, name, idle }) => {
          const place = placeIn(view, start, end);
          const row = { top: `${depth * ROW_HEIGHT}px`, "--hue": hueOf(name) };
          return (
            place && (
              <div
                class={idle ? "span idle" : depth ? "span" : "span root"}
                style={{ ...place, ...row }}
                title={`${name}: ${inLines(end - start)} lines`}
              >
                {labelIn(view, start, end, name)}
              </div>
            )
          );
        })}
      </div>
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
              {labelIn(view, from, to, name)}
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

const zoomed = signal<View | null>(null);
const wholeFrame = computed((): number => state.frame.value?.line_starts.at(-1) ?? 1);
const shownView = computed((): View => zoomed.value ?? { start: 0, length: wholeFrame.value });

function zoom(factor: number, about: number, shift = 0): void {
  const [view, whole] = [shownView.value, wholeFrame.value];
  const length = Math.min(Math.max(view.length * factor, NARROWEST_VIEW), whole);
  const start = about - ((about - view.start) * length) / view.length + shift * length;
  zoomed.value =
    length < whole ? { start: Math.min(Math.max(start, 0), whole - length), length } : null;
}

export function zoomAtCursor(inwards: boolean): void {
  zoom(inwards ? 1 / 4 : 4, state.cursor.value ? state.timeOf(state.cursor.value) : 0);
}

// A zoomed view follows the cursor.
effect((): void => {
  const [view, beam] = [zoomed.peek(), state.moment.value?.beam];
  const time = beam ? untracked(() => state.timeOf(beam)) : 0;
  if (view && (time < view.start || time > view.start + view.length))
    untracked(() => zoom(1, time, (time - view.start) / view.length - 0.5));
});

export function Flame(): JSX.Element {
  const frame = state.playing.value ? null : state.frame.value;
  const view = shownView.value;
  const timeAt = (event: MouseEvent): number => view.start + pointerShare(event)[0] * view.length;
  const scrub = (event: PointerEvent): void => {
    const isOnScrollbar = (event.target as Element).matches(".routines");
    if (event.buttons === 1 && !isOnScrollbar) goTo(state.beamAt(timeAt(event)));
  };
  const turn = (event: WheelEvent): void => {
    event.preventDefault();
    zoom(2 ** (event.deltaY / 200), timeAt(event), event.deltaX / 1000);
  };
  const zoomButton = (label: string, sign: string, inwards: boolean): JSX.Element => (
    <button class="link" aria-label={label} title={label} onClick={() => zoomAtCursor(inwards)}>
      {sign}
    </button>
  );
  return (
    <section class="flame" aria-label="This frame">
      <div class="labels">
        <span>
          Line {zoomButton("Zoom in", "+", true)}
          {zoomButton("Zoom out", "−", false)}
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
