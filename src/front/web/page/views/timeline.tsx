// The whole run: a film strip, the raster lines that each frame used, and marks.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { pause } from "../player.ts";
import type { Mark, Survey } from "../protocol.ts";
import * as state from "../state.ts";
import { endOf, goTo, justAfter } from "../travel.ts";
import { Canvas, percent, pointerShare } from "./parts.tsx";

const [WIDTH, FILM_HEIGHT, LOAD_HEIGHT] = [2560, 88, 64];
/** Marks of a kind that lie closer than the strip's width over this are shown as one. */
const MARK_PLACES = 160;

function drawFilm(context: CanvasRenderingContext2D, count: number): void {
  const cells = Math.floor(WIDTH / (FILM_HEIGHT * 1.32));
  for (let cell = 0; cell < cells; cell++) {
    const middle = ((cell + 0.5) * count) / cells;
    const shot = state.thumbnails.value.findLast(({ frame }) => frame <= middle + count / 96);
    if (shot && middle < state.filled.value)
      context.drawImage(shot.image, (cell * WIDTH) / cells, 0, WIDTH / cells - 2, FILM_HEIGHT);
  }
}

function drawLoad(context: CanvasRenderingContext2D, survey: Survey, count: number): void {
  const whole = state.machine.value?.lines ?? 313;
  const width = Math.max(WIDTH / count - (count < 300 ? 1 : 0), 1);
  const bar = (frame: number, least: number): void => {
    const height = Math.min((survey.lines[frame] ?? 0) / whole, 1) * LOAD_HEIGHT;
    context.fillRect(
      Math.floor((frame * WIDTH) / count),
      LOAD_HEIGHT - height,
      Math.ceil(Math.max(width, least)),
      height,
    );
  };
  context.fillStyle = "#44628f";
  for (let frame = 0; frame < survey.lines.length; frame++) bar(frame, 1);
  context.fillStyle = "#f0605a";
  for (const frame of survey.late) bar(frame, 3);
}

export function eventsOf(survey: Survey | null): Mark[] {
  const marks = survey ? [...survey.late_pictures, ...survey.marks] : [];
  return marks.sort((a, b) => a.beam.frame - b.beam.frame);
}

export function showEvent(event: Mark): void {
  pause();
  goTo(event.kind === "finding" ? justAfter(event.beam) : event.beam, event.at);
  state.tab.value = "Events";
}

function Marks({ survey, count }: { survey: Survey | null; count: number }): JSX.Element {
  const events = useMemo((): Mark[] => {
    const places = new Map<string, Mark>();
    for (const event of eventsOf(survey).reverse())
      places.set(`${event.kind} ${Math.floor((event.beam.frame * MARK_PLACES) / count)}`, event);
    return [...places.values()].reverse();
  }, [survey, count]);
  return (
    <div class="marks">
      {events.map((event) => (
        <button
          class={`mark ${event.kind}`}
          style={{ left: percent((event.beam.frame + 0.5) / count) }}
          title={`${event.title}, frame ${event.beam.frame}`}
          tabIndex={-1}
          onClick={() => showEvent(event)}
        />
      ))}
    </div>
  );
}

function Playhead({ count }: { count: number }): JSX.Element {
  const frame = state.playedFrame.value ?? state.cursor.value?.frame ?? 0;
  return <i class="cursor" style={{ left: percent(Math.min((frame + 0.5) / count, 1)) }} />;
}

export function Timeline(): JSX.Element {
  const [count, survey, filled] = [
    state.frameCount.value || 1,
    state.survey.value,
    state.filled.value,
  ];
  const hovered = useSignal<number | null>(null);
  const point = (event: PointerEvent): void => {
    hovered.value = Math.floor(pointerShare(event)[0] * count);
    if (event.buttons !== 1) return;
    pause();
    goTo(endOf(hovered.value));
  };
  const described = hovered.value ?? state.moment.value?.beam.frame ?? -1;
  const lines = survey?.lines[described];
  return (
    <section class="timeline" aria-label="The run" data-filled={filled >= count}>
      <div class="legend">
        <b>The run</b>
        <span>
          {filled < count ? `Replaying: ${filled} of ${count} frames` : `${count} frames`}
        </span>
        <span class="grow">
          {lines !== undefined &&
            `Frame ${described} uses ${lines} of ${state.machine.value?.lines ?? 313} raster lines` +
              (survey?.late.includes(described) ? ", and is late" : "")}
        </span>
        <span>
          <i class="mark used" />
          Raster lines used
        </span>
        {(["late", "finding", "log"] as const).map((kind) => (
          <span>
            <i class={`mark ${kind}`} />
            {{ late: "Late frame", finding: "Finding", log: "Log line" }[kind]}
          </span>
        ))}
      </div>
      <div
        class="strip"
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => (hovered.value = null)}
      >
        <Canvas
          class="film"
          width={WIDTH}
          height={FILM_HEIGHT}
          of={[state.thumbnails.value, count, filled >= count]}
          draw={(context) => drawFilm(context, count)}
        />
        <Canvas
          class="load"
          width={WIDTH}
          height={LOAD_HEIGHT}
          of={[survey, count]}
          draw={(context) => {
            if (survey) drawLoad(context, survey, count);
          }}
        />
        <Playhead count={count} />
      </div>
      <Marks survey={survey} count={count} />
    </section>
  );
}
