// The source, or else the instructions, with what each line cost in this frame.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Address, Cost, Frame } from "../protocol.ts";
import * as state from "../state.ts";
import { visit } from "../travel.ts";
import { inLines } from "./flame.tsx";
import type { ViewProps } from "./panel.tsx";
import { hex, nameOf, percent, placeOf, Rows, shortName, useAnswer } from "./parts.tsx";

/** It exists when the page is in VS Code. */
declare const acquireVsCodeApi: (() => { postMessage(message: object): void }) | undefined;
const editor = typeof acquireVsCodeApi === "undefined" ? null : acquireVsCodeApi();

function Line(props: {
  label: string;
  text: string;
  cost: Cost | undefined;
  most: number;
  isCurrent: boolean;
  open?: () => void;
}): JSX.Element {
  const { cost } = props;
  const follow = (): void => {
    if (cost) visit(cost.address);
    props.open?.();
  };
  return (
    <div class={cost ? "row live" : "row"} aria-current={props.isCurrent} onClick={follow}>
      {cost && cost.idle > cost.clocks ? (
        <span class="cost dim">idle {inLines(cost.idle)}</span>
      ) : (
        <span class="cost" style={{ "--share": percent((cost?.clocks ?? 0) / props.most) }}>
          {cost && inLines(cost.clocks)}
        </span>
      )}
      <span class="count">{cost && `${cost.count}×`}</span>
      <span class="number">{props.label}</span>
      <code>{props.text}</code>
    </div>
  );
}

const mostOf = (costs: Cost[]): number =>
  costs.reduce((most, cost) => Math.max(most, cost.clocks), 1);

function Instructions({ frame, at }: { frame: Frame; at: Address }): JSX.Element | null {
  const code = useAnswer("code", { address: at.address }, frame);
  if (!code || code instanceof Error) return null;
  const costs = new Map(frame.instruction_costs.map((cost) => [cost.address, cost]));
  const most = mostOf(frame.instruction_costs);
  const current = code.items.findIndex((item) => item.at.address === at.address);
  const row = (i: number): JSX.Element => {
    const { at: place = at, text = "", notes = "" } = code.items[i] ?? {};
    const remark = [place.offset === 0 && `${nameOf(place)}:`, notes].filter(Boolean).join(" ");
    return (
      <Line
        label={hex(place.address, 6)}
        text={remark ? `${text.padEnd(28)} ; ${remark}` : text}
        cost={costs.get(place.address)}
        most={most}
        isCurrent={i === current}
      />
    );
  };
  return <Rows count={code.items.length} current={current} row={row} />;
}

function Listing({
  frame,
  at,
  chosen,
}: {
  frame: Frame;
  at: Address;
  chosen: string | null;
}): JSX.Element | null {
  const source = chosen ?? at.source;
  const file = state.sources.get(source ?? "");
  const lines = useMemo(() => file?.lines() ?? [], [file]);
  if (!file) return <Instructions frame={frame} at={at} />;
  const own = frame.line_costs.filter((cost) => cost.source === source);
  const costs = new Map(own.map((cost) => [cost.line, cost]));
  const [most, hottest] = [mostOf(frame.line_costs), mostOf(own)];
  const isHere = source === at.source;
  const line = (isHere ? at.line : own.find((cost) => cost.clocks === hottest)?.line) ?? 1;
  const row = (i: number): JSX.Element => (
    <Line
      label={String(i + 1)}
      text={lines[i] ?? ""}
      cost={costs.get(i + 1)}
      most={most}
      isCurrent={isHere && i + 1 === line}
      open={() => editor?.postMessage({ path: file.path, line: i + 1 })}
    />
  );
  return <Rows key={source} count={lines.length} current={line - 1} row={row} />;
}

export function SourceView({ frame, moment }: ViewProps): JSX.Element {
  const at = state.focus.value ?? moment.instruction.at;
  const chosen = useSignal<string | null>(null);
  useLayoutEffect(() => {
    chosen.value &&= null;
  }, [moment]);
  const used = new Set([at.source, ...frame.line_costs.map((cost) => cost.source)]);
  const sources = [...state.sources.keys()].filter((source) => used.has(source));
  return (
    <>
      <div class="caption">
        <span class="grow">
          <b>{placeOf(at)}</b> {!state.focus.value && <code>{moment.instruction.text}</code>}
        </span>
        <select
          aria-label="File"
          value={chosen.value ?? (sources.includes(at.source ?? "") ? at.source : null) ?? ""}
          onChange={({ currentTarget }) => {
            chosen.value = currentTarget.value;
            currentTarget.blur();
          }}
        >
          {sources.map((source) => (
            <option value={source}>{shortName(source)}</option>
          ))}
          <option value="">Instructions</option>
        </select>
      </div>
      <div class="row heading">
        <span class="cost" title="Raster lines that it took in this frame">
          raster lines
        </span>
        <span class="count" title="How often it ran in this frame">
          runs
        </span>
      </div>
      <Listing frame={frame} at={at} chosen={chosen.value} />
    </>
  );
}
