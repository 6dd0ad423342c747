// A pixel's colour, and the history of each bit that makes it.
import type { JSX } from "preact";
import type { Lineage, LineageStep, Pixel } from "../protocol.ts";
import * as state from "../state.ts";
import { amigaColor, AuthorLink, hex, Hint, Jump, nameOf, Swatch } from "./parts.tsx";

function describeChoice({ in_border, sprite, ham, bits, half_brite }: Pixel): string {
  if (in_border) return "It is in the border, which shows";
  if (sprite?.in_front) return `Sprite ${sprite.number} gives ${sprite.value}, which is`;
  if (ham)
    return `HAM sets ${ham.component} to ${hex(ham.value, 1)}. The run began after x = ${ham.run_start} with`;
  return `The planes give ${bits}, which is${half_brite ? " half of" : ""}`;
}

function Step({
  lineage,
  step,
  index,
}: {
  lineage: Lineage;
  step: LineageStep;
  index: number;
}): JSX.Element {
  const { beam, author } = step;
  const isRepeat = step.same_as >= 0;
  const title = (
    <>
      <b>{step.role}:</b> {step.bit !== null && `the ${step.value} in bit ${step.bit} of `}
      <code title={step.at.text}>{nameOf(step.at)}</code>
    </>
  );
  return (
    <li class={`step ${step.origin}`}>
      <div>
        {title}{" "}
        {beam ? (
          <Jump beam={beam} tab={step.origin === "blit" ? "Blit" : "Source"}>
            {step.text}
          </Jump>
        ) : (
          step.text
        )}
        {isRepeat && <span class="dim">, as above</span>}
      </div>
      {author && !isRepeat && (
        <div class="dim">
          {step.origin === "blit" ? "started at " : "at "}
          <AuthorLink author={author} /> <code>{step.detail}</code>
        </div>
      )}
      {!isRepeat && <Steps lineage={lineage} parent={index} />}
    </li>
  );
}

function Steps({ lineage, parent }: { lineage: Lineage; parent: number }): JSX.Element {
  return (
    <ul>
      {lineage.items.map(
        (step, i) => step.parent === parent && <Step lineage={lineage} step={step} index={i} />,
      )}
    </ul>
  );
}

export function PixelView(): JSX.Element {
  const lineage = state.lineage.value;
  if (!lineage)
    return (
      <Hint>
        Click a pixel of the picture. Its history leads through each blit and store, back to the
        line that drew it.
      </Hint>
    );
  const { pixel } = lineage;
  const register = `COLOR${String(pixel.color_index).padStart(2, "0")}`;
  return (
    <>
      <div class="caption">
        <span class="grow">
          <Swatch color={amigaColor(pixel.color ?? 0)} />
          <b>
            Pixel {pixel.x}, {pixel.y} is {hex(pixel.color ?? 0, 3)}
          </b>
          , drawn in{" "}
          <Jump beam={pixel.beam}>
            frame {pixel.beam.frame}, line {pixel.beam.vpos}, slot {pixel.beam.hpos}
          </Jump>
        </span>
        {!lineage.complete && (
          <span class="dim" role="status">
            Searched {lineage.searched_frames} frames…
          </span>
        )}
      </div>
      <div class="scroll lineage">
        <p>
          {describeChoice(pixel)} <b>{register}</b> = {hex(pixel.color_value ?? 0, 3)}
          {pixel.color_author && (
            <>
              , set by <AuthorLink author={pixel.color_author} />
            </>
          )}
          .
        </p>
        <Steps lineage={lineage} parent={-1} />
      </div>
    </>
  );
}
