// The picture as far as the beam has drawn it, and the DMA slots over it or alone.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { fullScreen } from "../keys.ts";
import { sendInput } from "../player.ts";
import type { Beam, Machine, Slot } from "../protocol.ts";
import * as state from "../state.ts";
import { goTo, hideLayers, justAfter, pickPixel } from "../travel.ts";
import {
  Canvas,
  fillImage,
  hex,
  nameOf,
  percent,
  pointerShare,
  Swatch,
  useAnswer,
} from "./parts.tsx";

/** Slots are drawn large and then shrunk smoothly, or their columns would be of uneven width. */
const SLOT_ZOOM = 4;
const MOUSE_BITS = [1, 4, 2];

/** The part of the frame that the stage shows, in slots and lines. */
interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

function areaOf(machine: Machine): Area {
  if (state.screenMode.value === "Slots")
    return { left: 0, top: 0, width: machine.slots, height: machine.lines };
  const { left, first_line: top, width, height } = machine;
  return { left: left / state.SLOT_PIXELS, top, width: width / state.SLOT_PIXELS, height };
}

/** The picture's right edge lies in the next line. */
function slotAt(machine: Machine, area: Area, x: number, y: number): Beam {
  const across = Math.floor(area.left + x);
  const vpos = Math.floor(area.top + y) + Math.floor(across / machine.slots);
  return { frame: state.frame.value?.number ?? 0, vpos, hpos: across % machine.slots };
}

function ownerAt(machine: Machine, beam: Beam): Machine["owners"][number] | undefined {
  return machine.owners[state.frame.value?.bytes[state.timeOf(beam)] ?? -1];
}

function Slots({ machine, area }: { machine: Machine; area: Area }): JSX.Element {
  const isAlone = state.screenMode.value === "Slots";
  const colorAt = (x: number, y: number): number | undefined => {
    const group = ownerAt(machine, slotAt(machine, area, x, y))?.group ?? 0;
    return group || isAlone ? machine.groups[group]?.color : undefined;
  };
  return (
    <Canvas
      class={isAlone ? "slots" : "slots over"}
      width={SLOT_ZOOM * area.width}
      height={SLOT_ZOOM * area.height}
      of={[state.frame.value, isAlone]}
      draw={(context) => fillImage(context, colorAt, SLOT_ZOOM)}
    />
  );
}

/** Veils what the beam has yet to come to. */
function Future({ machine, area }: { machine: Machine; area: Area }): JSX.Element | null {
  const beam = state.moment.value?.beam;
  if (!beam) return null;
  const wraps = beam.hpos + machine.slots < area.left + area.width;
  const x = Math.max((beam.hpos + (wraps ? machine.slots : 0) - area.left) / area.width, 0);
  const y = (beam.vpos - (wraps ? 1 : 0) - area.top) / area.height;
  const line = 1 / area.height;
  if (y >= 1) return null;
  return (
    <>
      <i class="veil" style={{ left: percent(x), top: percent(y), height: percent(line) }} />
      <i class="veil" style={{ left: 0, top: percent(Math.max(y + line, 0)), bottom: 0 }} />
      {y >= 0 && <i class="spot" style={{ left: percent(x), top: percent(y + line / 2) }} />}
    </>
  );
}

function Picture(): JSX.Element | null {
  const picture = state.picture.value;
  return (
    picture && (
      <Canvas
        class="picture"
        width={picture.width}
        height={picture.height}
        of={[picture]}
        draw={(context) => {
          if (picture instanceof ImageData) context.putImageData(picture, 0, 0);
          else context.drawImage(picture, 0, 0);
        }}
      />
    )
  );
}

function Layers({
  kind,
  label,
  count,
  first,
}: {
  kind: "planes" | "sprites";
  label: string;
  count: number;
  first: number;
}): JSX.Element {
  return (
    <fieldset class="layers" disabled={state.playing.value}>
      <span>{label}s</span>
      {Array.from({ length: count }, (_, i) => (
        <button
          aria-label={`${label} ${i + first}`}
          title={`Hide or show ${label.toLowerCase()} ${i + first}`}
          aria-pressed={!(state.hidden.value[kind] & (1 << i))}
          onClick={() => hideLayers(kind, state.hidden.value[kind] ^ (1 << i))}
        >
          {i + first}
        </button>
      ))}
    </fieldset>
  );
}

function Shares({ machine }: { machine: Machine }): JSX.Element {
  const shares = state.frame.value?.shares ?? [];
  const total = shares.reduce((sum, slots) => sum + slots, 0);
  return (
    <ul class="shares">
      {machine.groups.map(
        ({ name, color }, i) =>
          !!shares[i] && (
            <li>
              <Swatch color={"#" + hex(color, 6).slice(1)} />
              {name} <b>{((100 * shares[i]) / total).toFixed(1)}%</b>
            </li>
          ),
      )}
    </ul>
  );
}

function Status(): JSX.Element {
  const moment = state.playing.value ? null : state.moment.value;
  const wantsSlot = state.screenMode.value !== "Picture" || state.unit.value === "slot";
  const slot = useAnswer("slot", moment && wantsSlot ? {} : null, moment);
  return <span class="grow">{describeCursor(slot instanceof Error ? null : slot)}</span>;
}

function describeCursor(slot: Slot | null): string {
  if (state.captured.value) return "The Amiga has your mouse and keyboard. Esc takes them back.";
  if (state.playing.value)
    return state.frameCount.value
      ? "Click the picture to use your mouse and keyboard."
      : "Drop a disk image or an executable here to run it. Click the picture to use your mouse and keyboard. Pause to look inside.";
  if (!state.machine.value && !state.title.value) return "Drop a disk image or an executable here.";
  if (
    !state.moment.value ||
    (state.heading.value && state.filled.value < state.heading.value.frame)
  )
    return "Replaying the run up to this frame…";
  if (!slot)
    return `Click a ${state.screenMode.value === "Picture" ? "pixel to see who drew it" : "slot to go there"}.`;
  if (!slot.at) return `The last slot: ${slot.owner}`;
  const what = `${hex(slot.value ?? 0, 4)} ${slot.access === "read" ? "from" : "to"}`;
  return `The last slot: ${slot.owner} ${slot.access ?? ""} ${what} ${slot.register_name ?? nameOf(slot.at)}`;
}

function passMouse(event: MouseEvent): void {
  if (!document.pointerLockElement) {
    if (event.type === "mousedown") void (event.currentTarget as Element).requestPointerLock();
  } else if (event.type === "mousemove") {
    if (event.movementX) sendInput("mouse-x", Math.round(event.movementX));
    if (event.movementY) sendInput("mouse-y", Math.round(event.movementY));
  } else {
    sendInput(event.type === "mousedown" ? "press" : "release", MOUSE_BITS[event.button] ?? 0);
  }
}

export function Screen(): JSX.Element {
  const [machine, mode] = [state.machine.value, state.screenMode.value];
  const area = machine && !state.playing.value && state.frame.value && areaOf(machine);
  const hovered = useSignal("");
  const point = (event: MouseEvent): void => {
    if (state.playing.value) passMouse(event);
    if (!machine || !area) return;
    const [across, down] = pointerShare(event);
    const [x, y] = [Math.floor(across * machine.width), Math.floor(down * machine.height)];
    const beam = slotAt(machine, area, across * area.width, down * area.height);
    const slot = `line ${beam.vpos}, slot ${beam.hpos}: ${ownerAt(machine, beam)?.name ?? "unseen"}`;
    hovered.value = mode === "Picture" ? `Pixel ${x}, ${y}` : slot;
    if (event.type !== "mousedown" || event.button !== 0) return;
    if (mode === "Picture") state.attempt(pickPixel(x, y));
    else goTo(justAfter(beam));
  };
  const pixel = mode !== "Slots" && state.lineage.value?.pixel;
  return (
    <section class="screen" aria-label="Screen">
      <div class="bar">
        <div class="group">
          {state.SCREEN_MODES.map((name) => (
            <button
              aria-pressed={name === mode}
              title="D"
              onClick={() => (state.screenMode.value = name)}
            >
              {name === "Slots" ? "DMA slots" : name}
            </button>
          ))}
        </div>
        <Layers kind="planes" label="Plane" count={6} first={1} />
        <Layers kind="sprites" label="Sprite" count={8} first={0} />
      </div>
      <div class="stage">
        <div
          class="tube"
          onMouseDown={point}
          onMouseUp={point}
          onMouseMove={point}
          onMouseLeave={() => (hovered.value = "")}
        >
          <Picture />
          {machine && area && mode !== "Picture" && <Slots machine={machine} area={area} />}
          {machine && area && <Future machine={machine} area={area} />}
          {machine && area && pixel && (
            <i
              class="ring"
              style={{
                left: percent((pixel.x + 0.5) / machine.width),
                top: percent((pixel.y + 0.5) / machine.height),
              }}
            />
          )}
        </div>
        {machine && area && mode !== "Picture" && <Shares machine={machine} />}
      </div>
      <div class="status">
        <Status />
        <span>{hovered}</span>
        <button class="link" title="F" onClick={fullScreen}>
          Full screen
        </button>
      </div>
    </section>
  );
}
