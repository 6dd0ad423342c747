// Plays from the cursor. Each frame's sound is queued to begin on the sample where the last one's
// ends, and its picture is shown when that time comes.
import { batch } from "@preact/signals";
import { ask, imageOf, type Answer } from "./emulator.ts";
import type { InputKind } from "./protocol.ts";
import * as state from "./state.ts";
import { endOf, endRunAt, fillTimeline, goTo, settled } from "./travel.ts";

/** Seconds of sound in hand. Input is this late. */
const LEAD = 0.12;

const FRAME_SECONDS = 0.02;

/** A program that has just been opened is hurried through this many blank frames at most. */
const LOADING_FRAMES = 3000;

interface Field {
  frame: number;
  image: ImageData;
  due: number;
}

let audio: AudioContext | null = null;
let session: { fields: Field[]; last: number; changed: boolean } | null = null;

/** A browser keeps a page silent until it is clicked, and until then the wall clock serves. */
const isAudible = (): boolean => audio?.state === "running";
const now = (): number => (audio && isAudible() ? audio.currentTime : performance.now() / 1000);
const sleep = (seconds: number): Promise<void> =>
  new Promise((resolve): void => {
    setTimeout(resolve, 1000 * seconds);
  });

export function allowSound(): void {
  void audio?.resume();
}

function queueSound(context: AudioContext, samples: Int16Array, due: number): void {
  const buffer = context.createBuffer(2, samples.length / 2, context.sampleRate);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let i = 0; i < channel.length; i++) channel[i] = (samples[2 * i + side] ?? 0) / 32768;
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(due);
}

function showFields(mine: NonNullable<typeof session>): void {
  if (session !== mine) return;
  const dueCount = mine.fields.findLastIndex((field): boolean => field.due <= now()) + 1;
  const field = mine.fields.splice(0, dueCount).at(-1);
  if (field)
    batch((): void => {
      state.picture.value = field.image;
      state.playedFrame.value = field.frame;
    });
  requestAnimationFrame((): void => {
    showFields(mine);
  });
}

async function run(mine: NonNullable<typeof session>, rate: number): Promise<void> {
  let [sample, wasAudible] = [0, isAudible()];
  let isLoading = !state.moment.value;
  const asked: Promise<Answer<"play">>[] = [];
  const inHand = (): number => Math.max(sample / rate - now(), 0);
  while (session === mine) {
    // After a delay, all that is missing is asked for at once.
    while (asked.length < (LEAD - inHand()) / FRAME_SECONDS) asked.push(ask("play", {}));
    const answer = await (asked.shift() ?? ask("play", {}));
    mine.last = answer.frame;
    mine.changed ||= answer.was_reset;
    isLoading &&= answer.is_blank && answer.frame < LOADING_FRAMES;
    if (isLoading) continue;
    const image = imageOf(answer);
    if (sample / rate < now() || wasAudible !== isAudible()) {
      [sample, wasAudible] = [Math.ceil((now() + LEAD) * rate), isAudible()];
      mine.fields = [];
    }
    const sound = new Int16Array(answer.bytes.buffer, image.width * image.height * 4);
    if (audio && wasAudible && sound.length > 0) queueSound(audio, sound, sample / rate);
    // A page in the background draws nothing, and must not hoard pictures.
    mine.fields = [...mine.fields.slice(-20), { frame: answer.frame, image, due: sample / rate }];
    sample += answer.samples;
    if (inHand() > LEAD) await sleep(Math.min(inHand() - LEAD, LEAD));
  }
}

export function play(): void {
  const rate = state.machine.value?.sample_rate;
  if (session || !rate || state.heading.value) return;
  audio ??= new AudioContext({ sampleRate: rate });
  allowSound();
  const first = state.moment.value?.beam.frame ?? 0;
  session = { fields: [], last: first, changed: false };
  state.playedFrame.value = first;
  showFields(session);
  state.attempt(run(session, rate));
}

export function stopPlaying(): void {
  session = state.playedFrame.value = null;
  if (document.pointerLockElement) document.exitPointerLock();
}

export function pause(): void {
  const frame = state.playedFrame.value;
  if (!session || frame === null) return;
  const { last, changed } = session;
  stopPlaying();
  state.frame.value = null;
  if (changed || last >= state.frameCount.value) endRunAt(last + 1);
  state.attempt(fillTimeline());
  goTo(endOf(frame));
}

export function togglePlay(): void {
  if (session) pause();
  else void settled().then(play);
}

export function sendInput(kind: InputKind, value: number): void {
  if (!session) return;
  session.changed = true;
  state.attempt(ask("input", { kind, value }));
}
