// The name, the controls that move the cursor, and the list of keys.
import type { JSX } from "preact";
import { copyLink, SHORTCUTS, UNITS } from "../keys.ts";
import { togglePlay } from "../player.ts";
import type { Unit } from "../protocol.ts";
import * as state from "../state.ts";
import { endOf, goTo, moveByFrames, step } from "../travel.ts";

function Arrows(props: {
  what: string;
  keys: string;
  move: (back: boolean) => void;
  children: JSX.Element;
}): JSX.Element {
  const arrow = (back: boolean): JSX.Element => (
    <button
      aria-label={`${props.what} ${back ? "back" : "on"}`}
      title={`${props.what} ${back ? "back" : "on"} (${props.keys[back ? 0 : 1] ?? ""})`}
      onClick={() => {
        props.move(back);
      }}
    >
      {back ? "‹" : "›"}
    </button>
  );
  return (
    <fieldset class="group" disabled={state.playing.value}>
      {arrow(true)}
      {props.children}
      {arrow(false)}
    </fieldset>
  );
}

function FrameNumber(): JSX.Element {
  return (
    <label>
      Frame
      <input
        inputMode="numeric"
        value={state.playedFrame.value ?? state.cursor.value?.frame ?? ""}
        onChange={({ currentTarget }) => {
          goTo(endOf(parseInt(currentTarget.value) || 0));
          currentTarget.blur();
        }}
      />
    </label>
  );
}

function StepUnit(): JSX.Element {
  return (
    <label>
      Step by
      <select
        value={state.unit.value}
        onChange={({ currentTarget }) => {
          state.unit.value = currentTarget.value as Unit;
          currentTarget.blur();
        }}
      >
        {Object.entries(UNITS).map(([unit, name]) => (
          <option value={unit}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function BeamPlace(): JSX.Element {
  const beam = state.playing.value ? null : state.moment.value?.beam;
  return <output class="beam">{beam && `Line ${beam.vpos}, slot ${beam.hpos}`}</output>;
}

export function Header(props: { openFiles: (files: FileList | null) => void }): JSX.Element {
  return (
    <header>
      <h1>
        <b>ocsemu</b> {state.title}
      </h1>
      <button class="primary" title="Space" disabled={!state.machine.value} onClick={togglePlay}>
        {state.playing.value ? "Pause" : "Play"}
      </button>
      <Arrows what="Frame" keys="←→" move={(back) => moveByFrames(back ? -1 : 1)}>
        <FrameNumber />
      </Arrows>
      <Arrows what="Step" keys=",." move={step}>
        <StepUnit />
      </Arrows>
      <BeamPlace />
      <label class="button" title="A disk image or an executable. You can also drop it on the page">
        Open…
        <input
          type="file"
          multiple
          onChange={({ currentTarget }) => props.openFiles(currentTarget.files)}
        />
      </label>
      <button class="extra" title="L" onClick={() => state.attempt(copyLink())}>
        Copy link
      </button>
      <button title="?" onClick={() => (state.helping.value = true)}>
        Keys
      </button>
    </header>
  );
}

export function Help(): JSX.Element {
  return (
    <div class="help" role="dialog" aria-label="Keys" onClick={() => (state.helping.value = false)}>
      <div>
        <dl>
          {SHORTCUTS.map(({ label, help }) => (
            <>
              <dt>{label}</dt>
              <dd>{help}</dd>
            </>
          ))}
        </dl>
        <p>
          The mouse wheel zooms the frame at the bottom. While it plays, click the picture to give
          the Amiga your mouse and keyboard. Esc takes them back, so the Amiga's Esc is Insert.
        </p>
      </div>
    </div>
  );
}
