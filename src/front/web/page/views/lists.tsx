// The views that are plain lists: what the copper ran, the chips' registers, and the run's events.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Frame, Mark, ValueTree } from "../protocol.ts";
import * as state from "../state.ts";
import { goTo, justAfter } from "../travel.ts";
import type { ViewProps } from "./panel.tsx";
import { amigaColor, hex, Hint, Jump, placeOf, Rows, Swatch, useAnswer } from "./parts.tsx";
import { eventsOf, showEvent } from "./timeline.tsx";

export function CopperView({ frame, moment }: ViewProps): JSX.Element {
  const now = state.timeOf(moment.beam);
  const current = frame.copper.findLastIndex(
    ({ last_ran }) => last_ran && state.timeOf(last_ran) <= now,
  );
  const row = (i: number): JSX.Element => {
    const { last_ran: beam, address = 0, target, second = 0, text, kind } = frame.copper[i] ?? {};
    return (
      <div
        class="row live"
        aria-current={i === current}
        onClick={() => {
          if (beam) goTo(beam);
        }}
      >
        <span class="count">{beam?.vpos}</span>
        <span class="count">{beam?.hpos}</span>
        <span class="number">{hex(address, 6)}</span>
        <code class={kind === "MOVE" ? "" : "wait"}>
          {text} {target?.startsWith("COLOR") && <Swatch color={amigaColor(second & 0xfff)} />}
        </code>
      </div>
    );
  };
  return (
    <>
      <div class="caption">
        <span class="grow">
          <b>The copper {moment.copper.state}</b> at <code>{placeOf(moment.copper.pc)}</code>
        </span>
        <span class="dim">{frame.copper.length} instructions in this frame</span>
      </div>
      <div class="row heading">
        <span class="count">line</span>
        <span class="count">slot</span>
      </div>
      <Rows count={frame.copper.length} current={current} row={row} />
    </>
  );
}

function Tree({ tree, open }: { tree: ValueTree; open?: boolean }): JSX.Element {
  const line = (
    <>
      <b>{tree.name}</b> <code>{tree.text}</code>
    </>
  );
  if (tree.items.length === 0) return <div class="leaf">{line}</div>;
  return (
    <details open={open}>
      <summary>{line}</summary>
      {tree.items.map((branch) => (
        <Tree tree={branch} />
      ))}
    </details>
  );
}

export function ChipsView({ moment }: ViewProps): JSX.Element | null {
  const chips = useAnswer("chips", {}, moment);
  if (!chips || chips instanceof Error) return null;
  return (
    <div class="scroll tree">
      {chips.items.map((tree, i) => (
        <Tree tree={tree} open={i === 0} />
      ))}
    </div>
  );
}

function Card({ event, frame }: { event: Mark; frame: Frame }): JSX.Element {
  const { kind, title, text, at, beam } = event;
  const blit = frame.blits.items.findLast(
    ({ starter }) =>
      starter &&
      starter.at.address === at?.address &&
      state.timeOf(starter.beam) <= state.timeOf(beam),
  );
  return (
    <p class={`card ${kind}`}>
      <b>{title}</b>{" "}
      {at && (
        <>
          at{" "}
          <Jump beam={justAfter(beam)} at={at} tab="Source">
            {placeOf(at)}
          </Jump>
        </>
      )}
      <br />
      {text}{" "}
      {blit && (
        <Jump beam={justAfter(blit.end ?? blit.start)} tab="Blit">
          Show the blit
        </Jump>
      )}
    </p>
  );
}

export function EventsView({ frame }: ViewProps): JSX.Element {
  const survey = state.survey.value;
  const events = useMemo(() => eventsOf(survey), [survey]);
  if (events.length === 0)
    return (
      <Hint>
        {survey ? "No late frame, finding or log line so far." : "The run is being looked through."}
      </Hint>
    );
  const next = events.findIndex((event) => event.beam.frame >= frame.number);
  const here = events.filter((event) => event.beam.frame === frame.number && event.kind !== "log");
  const row = (i: number): JSX.Element => {
    const event = events[i];
    return (
      <div
        class="row live"
        aria-current={event?.beam.frame === frame.number}
        onClick={() => {
          if (event) showEvent(event);
        }}
      >
        <span class="count">{event?.beam.frame}</span>
        <i class={`mark ${event?.kind ?? ""}`} />
        <span class="words">
          {event?.kind !== "log" && <b>{event?.title}</b>} {event?.text}
        </span>
      </div>
    );
  };
  return (
    <>
      <div class="cards">
        {here.map((event) => (
          <Card event={event} frame={frame} />
        ))}
      </div>
      <div class="row heading">
        <span class="count">frame</span>
      </div>
      <Rows count={events.length} current={next < 0 ? events.length - 1 : next} row={row} />
    </>
  );
}
