// The views that take turns beside the picture.
import type { JSX } from "preact";
import type { Frame, Moment } from "../protocol.ts";
import * as state from "../state.ts";
import { BlitView } from "./blit.tsx";
import { ChipsView, CopperView, EventsView } from "./lists.tsx";
import { MemoryView } from "./memory.tsx";
import { Hint } from "./parts.tsx";
import { PixelView } from "./pixel.tsx";
import { SourceView } from "./source.tsx";

export interface ViewProps {
  frame: Frame;
  moment: Moment;
}

const VIEWS: Record<state.Tab, (props: ViewProps) => JSX.Element | null> = {
  Source: SourceView,
  Pixel: PixelView,
  Blit: BlitView,
  Copper: CopperView,
  Memory: MemoryView,
  Chips: ChipsView,
  Events: EventsView,
};

function Content(): JSX.Element {
  const [frame, moment, View] = [state.frame.value, state.moment.value, VIEWS[state.tab.value]];
  if (state.playing.value) return <Hint>Pause, and this frame explains itself.</Hint>;
  if (frame && moment) return <View frame={frame} moment={moment} />;
  return <Hint>The emulator is on its way to this frame.</Hint>;
}

export function Panel(): JSX.Element {
  return (
    <section class="panel">
      <div class="bar" role="tablist">
        {state.TABS.map((name, i) => (
          <button
            role="tab"
            title={String(i + 1)}
            aria-selected={name === state.tab.value}
            onClick={() => (state.tab.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div
        class="content"
        role="tabpanel"
        aria-label={state.tab.value}
        aria-busy={state.heading.value !== null}
      >
        <Content />
      </div>
    </section>
  );
}
