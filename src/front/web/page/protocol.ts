// What the page may ask of the emulator (*_requests.c), and the views that it gets (inspect/json.c).

export interface Beam {
  frame: number;
  vpos: number;
  hpos: number;
}

export interface Address {
  address: number;
  symbol: string | null;
  offset: number | null;
  source: string | null;
  line: number | null;
  text: string;
}

export interface Author {
  who: string;
  at: Address;
  beam: Beam;
  name: string;
}

export interface Instruction {
  at: Address;
  text: string;
  notes: string;
}

export interface Mark {
  kind: "late" | "finding" | "log" | "end";
  beam: Beam;
  title: string;
  text: string;
  at: Address | null;
}

export interface Survey {
  lines: number[];
  late: number[];
  marks: Mark[];
  late_pictures: Mark[];
  worst: number;
}

/** What `ocsemu inspect` writes into the page. The files themselves lie beside it. */
export interface Manifest {
  name: string;
  frames: number;
  at: Beam | null;
  survey: Survey | null;
  checksum: number | null;
  pixel: [number, number] | null;
  plays: boolean;
  files: { role: string; name: string; missing?: boolean; path?: string | null }[];
}

export interface Machine {
  lines: number;
  slots: number;
  first_line: number;
  left: number;
  width: number;
  height: number;
  sample_rate: number;
  groups: { name: string; color: number }[];
  owners: { name: string; group: number }[];
}

export interface BlitJob {
  uses: string;
  minterm: number;
  is_line: boolean;
  text: string;
}

export interface Blitter {
  job: BlitJob;
  formula: string;
  channels: { name: string; on: boolean; data: number; shift: number; modulo: number }[];
  first_word_mask: number;
  last_word_mask: number;
  progress: { running: boolean; text: string };
  starter: Author | null;
}

export interface LoggedBlit {
  job: BlitJob;
  start: Beam;
  end: Beam | null;
  taken: number;
  waited: number;
  starter: Author | null;
}

export interface CopperInstruction {
  address: number;
  first: number;
  second: number;
  kind: string;
  target: string | null;
  text: string;
  last_ran: Beam | null;
}

export interface Bitmap {
  title: string;
  width: number;
  height: number;
  address: number;
  marked_word: number;
  words: string;
}

export interface Bitmaps {
  items: Bitmap[];
}

export interface BlitStory {
  blitter: Blitter;
  before: Bitmaps;
  now: Bitmaps | null;
  after: Bitmaps;
  extents: { first: Address; last: Address }[];
  changed_words: number;
}

/** Its times are colour clocks from the frame's start. */
export interface Span {
  depth: number;
  start: number;
  end: number;
  name: string;
  idle: boolean;
}

export interface Cost {
  address: number;
  source: string | null;
  line: number | null;
  clocks: number;
  idle: number;
  count: number;
}

export interface Frame {
  number: number;
  line_starts: number[];
  shares: number[];
  blits: { items: LoggedBlit[] };
  copper: CopperInstruction[];
  spans: Span[];
  instruction_costs: Cost[];
  line_costs: Cost[];
}

export interface Slot {
  owner: string;
  access: string | null;
  value: number | null;
  at: Address | null;
  register_name: string | null;
}

export interface Moment {
  beam: Beam;
  instruction: Instruction;
  blitter: Blitter;
  copper: { state: string; pc: Address };
  note: string;
}

export interface Pixel {
  x: number;
  y: number;
  beam: Beam;
  color: number | null;
  in_border: boolean;
  bits: number;
  planes: { number: number; value: number; from: Address | null }[];
  sprite: { number: number; value: number; in_front: boolean } | null;
  ham: { component: string; value: number; run_start: number } | null;
  half_brite: boolean;
  color_index: number | null;
  color_value: number | null;
  color_author: Author | null;
}

export interface LineageStep {
  parent: number;
  role: string;
  at: Address;
  bit: number | null;
  value: number;
  origin: string;
  beam: Beam | null;
  author: Author | null;
  detail: string;
  text: string;
  same_as: number;
}

export interface Lineage {
  pixel: Pixel;
  items: LineageStep[];
  complete: boolean;
  searched_frames: number;
}

export interface Layout {
  width: number;
  height: number;
  planes: number;
  interleaved: boolean;
  masked: boolean;
  is_ham: boolean;
  spacing: number;
}

export interface Resource {
  name: string;
  kind: string;
  layout: Layout | null;
}

export interface ValueTree {
  name: string;
  text: string;
  items: ValueTree[];
}

export type Unit = "slot" | "instruction" | "copper" | "word";
export type InputKind =
  "key-down" | "key-up" | "mouse-x" | "mouse-y" | "press" | "release" | "joystick" | "disk";

interface Size {
  width: number;
  height: number;
}
type Nothing = Record<string, never>;

/** Each is its arguments and its answer. Pictures, slots and sound come as the answer's bytes. */
export interface Requests {
  open: [Manifest, Machine];
  survey: [Nothing, Nothing];
  fill: [{ until: number }, Size & { filled: number; ended: boolean; survey: Survey | null }];
  frame: [{ frame: number }, Frame];
  picture: [{ frame: number; planes: number; sprites: number }, Size & { checksum: number }];
  go: [Beam, Moment];
  step: [{ unit: Unit; back: boolean }, Moment];
  visit: [{ address: number }, Moment];
  pixel: [{ frame: number; x: number; y: number }, Lineage];
  lineage: [Nothing, Lineage];
  blit: [Nothing, BlitStory];
  slot: [Nothing, Slot];
  layouts: [{ frame: number }, { items: Resource[] }];
  bitmap: [
    Layout & { name: string; palette: string },
    Size & { planes: Bitmaps; at: Address; in_greys: boolean },
  ];
  code: [{ address: number }, { items: Instruction[] }];
  chips: [Nothing, { items: ValueTree[] }];
  play: [Nothing, Size & { frame: number; samples: number; was_reset: boolean; is_blank: boolean }];
  input: [{ kind: InputKind; value: number }, Nothing];
}

export interface Question {
  request: object;
  files: Uint8Array[];
}

export interface Reply {
  answer: { error?: string };
  bytes: Uint8Array<ArrayBuffer>;
}
