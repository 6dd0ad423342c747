// The blit that is running, or the last: its channels as pictures, its minterm and its changes.
import type { JSX } from "preact";
import type { BlitStory, Blitter, LoggedBlit } from "../protocol.ts";
import * as state from "../state.ts";
import { goTo, justAfter } from "../travel.ts";
import type { ViewProps } from "./panel.tsx";
import { AuthorLink, BitmapFigure, foldOf, hex, Hint, nameOf, useAnswer } from "./parts.tsx";

function Minterm({ blitter }: { blitter: Blitter }): JSX.Element {
  const rows = [7, 6, 5, 4, 3, 2, 1, 0];
  return (
    <table class="minterm" title="The minterm, for each way that A, B and C can be">
      <tr>
        <th>ABC</th>
        {rows.map((row) => (
          <td>{row.toString(2).padStart(3, "0")}</td>
        ))}
      </tr>
      <tr>
        <th>D</th>
        {rows.map((row) => (
          <td>{(blitter.job.minterm >> row) & 1}</td>
        ))}
      </tr>
    </table>
  );
}

function describeChannel(blitter: Blitter, name: string): string {
  const { shift = 0, modulo = 0 } = blitter.channels.find((channel) => channel.name === name) ?? {};
  const masks = `masks ${hex(blitter.first_word_mask, 4)} ${hex(blitter.last_word_mask, 4)}`;
  return [`modulo ${modulo}`, shift && `shift ${shift}`, name === "A" && masks]
    .filter(Boolean)
    .join(", ");
}

function Channels({ story }: { story: BlitStory }): JSX.Element {
  const { blitter, before, after, now } = story;
  return (
    <div class="figures">
      {before.items.map((bitmap, i) => {
        const name = bitmap.title.slice(0, 1);
        const isWritten = blitter.job.is_line || name === "D";
        const extent = story.extents[i];
        const later = (now ?? after).items[i] ?? bitmap;
        return (
          <BitmapFigure
            bitmap={isWritten ? later : { ...bitmap, marked_word: later.marked_word }}
            before={bitmap}
          >
            <b>{blitter.job.is_line ? "C and D" : name}</b>{" "}
            {extent && (
              <code>
                {nameOf(extent.first)} to {nameOf(extent.last)}
              </code>
            )}
            <div class="dim">
              {describeChannel(blitter, name)}
              {foldOf(bitmap) > 1 && `; ${foldOf(bitmap)} rows abreast`}
            </div>
          </BitmapFigure>
        );
      })}
    </div>
  );
}

function Chooser({ blits, time }: { blits: LoggedBlit[]; time: number }): JSX.Element {
  const current = blits.findLastIndex(
    ({ starter, start }) => state.timeOf(starter?.beam ?? start) < time,
  );
  const choose = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
    const blit = blits[Number(currentTarget.value)];
    const beam = blit?.end ?? blit?.start;
    if (beam) goTo(justAfter(beam));
    currentTarget.blur();
  };
  return (
    <select aria-label="Blit" value={current} onChange={choose}>
      {current < 0 && <option value={-1}>{blits.length} blits in this frame</option>}
      {blits.map(({ starter, start }, i) => (
        <option value={i}>
          {i + 1} of {blits.length}: line {start.vpos}, {starter ? nameOf(starter.at) : "?"}
        </option>
      ))}
    </select>
  );
}

export function BlitView({ frame, moment }: ViewProps): JSX.Element | null {
  const story = useAnswer("blit", {}, moment);
  const chooser = <Chooser blits={frame.blits.items} time={state.timeOf(moment.beam)} />;
  if (!story) return null;
  if (story instanceof Error)
    return (
      <>
        <div class="caption">{chooser}</div>
        <Hint>There is no blit to show: {story.message}.</Hint>
      </>
    );
  const { job, formula, starter, channels } = story.blitter;
  const constants = channels.filter(({ name, on }) => !on && formula.includes(name));
  return (
    <>
      <div class="caption">
        <b class="grow">
          {job.uses}: {job.text}
        </b>
        {chooser}
      </div>
      <div class="scroll">
        <div class="figures">
          <p class="grow">
            <b>D = {formula}</b> (minterm {hex(job.minterm, 2)})
            {constants.map(({ name, data }) => `, ${name} holds ${hex(data, 4)}`)}
            <br />
            {starter && (
              <>
                Started in frame {starter.beam.frame} at <AuthorLink author={starter} />
                <br />
              </>
            )}
            <span class="dim">
              Words changed: {story.changed_words} (bits <span class="set">set</span>,{" "}
              <span class="cleared">cleared</span>). Now {moment.blitter.progress.text}.
            </span>
          </p>
          <Minterm blitter={story.blitter} />
        </div>
        <Channels story={story} />
      </div>
    </>
  );
}
