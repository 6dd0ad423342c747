// Memory as a bitmap: what is displayed, what the program has named, or any label or address.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { imageOf } from "../emulator.ts";
import type { Layout } from "../protocol.ts";
import * as state from "../state.ts";
import type { ViewProps } from "./panel.tsx";
import { BitmapFigure, Canvas, Hint, useAnswer } from "./parts.tsx";

type NamedLayout = Layout & { name: string };

const ANY_LAYOUT = {
  name: "0",
  width: 320,
  height: 256,
  planes: 1,
  interleaved: false,
  masked: false,
  is_ham: false,
  spacing: 0,
};
const chosen = signal<NamedLayout | null>(null);
const palette = signal("");
const apart = signal(false);

// Another program has other names.
state.machine.subscribe((): void => {
  [chosen.value, palette.value] = [null, ""];
});

function Pictures({ layout, when }: { layout: NamedLayout; when: unknown }): JSX.Element | null {
  const answer = useAnswer("bitmap", { ...layout, palette: palette.value }, when);
  if (!answer || answer instanceof Error) return answer && <Hint>{answer.message}</Hint>;
  const { width, height, planes, at, in_greys } = answer;
  if (apart.value)
    return (
      <>
        {planes.items.map((plane) => (
          <BitmapFigure bitmap={plane}>{plane.title}</BitmapFigure>
        ))}
      </>
    );
  return (
    <figure>
      <Canvas
        {...{ width, height }}
        style={{ width: `${width * Math.max(Math.floor(260 / Math.max(width, height)), 1)}px` }}
        of={[answer]}
        draw={(context) => context.putImageData(imageOf(answer), 0, 0)}
      />
      <figcaption>
        <code>{at.text}</code>{" "}
        {in_greys && <span class="dim">in greys, since its colours are all alike</span>}
      </figcaption>
    </figure>
  );
}

export function MemoryView({ frame, moment }: ViewProps): JSX.Element | null {
  const known = useAnswer("layouts", { frame: frame.number });
  if (!known || known instanceof Error) return null;
  const bitmaps = known.items.flatMap(({ name, layout }) => (layout ? { name, ...layout } : []));
  const palettes = known.items.filter(({ kind }) => kind === "palette");
  const layout = chosen.value ?? bitmaps[0] ?? ANY_LAYOUT;
  const change = (part: Partial<NamedLayout>): void => {
    chosen.value = { ...layout, ...part };
  };
  const size = (key: "width" | "height" | "planes", label: string, step: number): JSX.Element => (
    <label>
      {label}
      <input
        type="number"
        min={step}
        step={step}
        value={layout[key]}
        onChange={({ currentTarget }) => change({ [key]: currentTarget.valueAsNumber || 0 })}
      />
    </label>
  );
  const tick = (label: string, checked: boolean, set: (on: boolean) => void): JSX.Element => (
    <label>
      <input
        type="checkbox"
        checked={checked}
        onChange={({ currentTarget }) => set(currentTarget.checked)}
      />
      {label}
    </label>
  );
  const rename = ({
    currentTarget: { value: name },
  }: {
    currentTarget: { value: string };
  }): void => {
    change(bitmaps.find((item) => item.name === name) ?? { name });
  };
  return (
    <>
      <div class="caption form">
        <label class="grow">
          At
          <input
            class="grow"
            title="A label, a registered name or any expression"
            value={layout.name}
            onChange={rename}
          />
        </label>
        <label title="Bytes from one plane to the next. With 0, they follow each other">
          Spacing
          <input
            type="number"
            class="wide"
            step={2}
            value={layout.spacing}
            onChange={({ currentTarget }) => change({ spacing: currentTarget.valueAsNumber || 0 })}
          />
        </label>
        <select aria-label="Known bitmaps" value="" onChange={rename}>
          <option value="" disabled>
            Choose…
          </option>
          {bitmaps.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </select>
        <select
          aria-label="Palette"
          value={palette.value}
          onChange={({ currentTarget }) => (palette.value = currentTarget.value)}
        >
          <option value="">Colour registers</option>
          {palettes.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      </div>
      <div class="caption form">
        {size("width", "Width", 16)}
        {size("height", "Height", 1)}
        {size("planes", "Planes", 1)}
        {tick("Interleaved", layout.interleaved, (interleaved) => change({ interleaved }))}
        {tick("HAM", layout.is_ham, (is_ham) => change({ is_ham }))}
        {tick("Planes apart", apart.value, (on) => (apart.value = on))}
      </div>
      <div class="scroll figures">
        <Pictures layout={layout} when={moment} />
      </div>
    </>
  );
}
