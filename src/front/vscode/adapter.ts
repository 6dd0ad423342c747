// What `ocsemu dap` says beyond the protocol, and the words that the editor shows for it.

export interface Place {
  at: string;
  path?: string;
  line?: number;
}

/** The event `ocsemu/findings` lists all of the run so far. */
export interface Finding extends Place {
  name: string;
  what: string;
  consequence: string;
  remedy: string;
  callers: Place[];
}

/** Times are colour clocks. */
export interface LineCost {
  path?: string;
  line: number;
  count: number;
  own: { running: number; bus_wait: number; blitter_wait: number; idle: number };
  inclusive: number;
  blits?: { clocks: number } | null;
}

/** The answer to the request `ocsemu/profile`. */
export interface Profile {
  clocks_a_line: number;
  clocks_a_frame: number;
  total: { clocks: number };
  lines: LineCost[];
}

/** Runs and raster lines in the average frame. */
export function costText(profile: Profile, cost: LineCost): string {
  const frames = Math.max(1, profile.total.clocks / profile.clocks_a_frame);
  const { running, bus_wait, blitter_wait, idle } = cost.own;
  const busy = running + bus_wait + blitter_wait;
  const parts = Object.entries({
    lines: busy,
    "in calls": cost.inclusive - busy,
    "of blits": cost.blits?.clocks ?? 0,
    idle,
  })
    .filter(([, clocks]) => clocks > 0)
    .map(([name, clocks]) => `${(clocks / profile.clocks_a_line / frames).toFixed(2)} ${name}`);
  const runs = cost.count / frames;
  return [`${runs < 10 ? Number(runs.toPrecision(2)) : Math.round(runs)}×`, ...parts].join(" · ");
}
