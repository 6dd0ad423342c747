// Times the first stop, from the adapter's start, and steps up to their stack trace. It fails where
// a median misses its target.
import { BLITTER, COPPER, CPU, Editor, Program, ships, subject } from "./editor.ts";

const LAUNCH_MS = 300;
const STEP_MS = 30;
const LAUNCHES = 5;
const STEPS = 40;
const LATE_FRAME = 3000;

async function time(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

function show(name: string, times: number[], target: number): void {
  times.sort((a, b) => a - b);
  const median = times[times.length >> 1] ?? NaN;
  const figures = [median, Math.max(...times)].map((ms) => ms.toFixed(1).padStart(9));
  console.log(name.padEnd(44) + figures.join("") + (median < target ? "" : "  MISSED"));
  if (!(median < target)) process.exitCode = 1;
}

async function timeLaunches(name: string, program: Program, text: string): Promise<void> {
  const times = [];
  while (times.length < LAUNCHES) {
    const editor = new Editor();
    times.push(await time(() => editor.runTo(program, text)));
    await editor.close();
  }
  show(`${name}: launch to a breakpoint`, times, LAUNCH_MS);
}

async function timeSteps(name: string, editor: Editor, threads: number[]): Promise<void> {
  for (const thread of threads) {
    for (const command of ["stepIn", "stepBack", "next", "stepBack"]) {
      const times = [];
      while (times.length < STEPS) times.push(await time(() => editor.topAfter(command, thread)));
      show(`${name}: ${["CPU", "copper", "blitter"][thread - 1] ?? ""} ${command}`, times, STEP_MS);
    }
  }
  await editor.close();
}

async function main(): Promise<void> {
  console.log(`${"Milliseconds".padEnd(44)}   median    worst`);
  const large = new Program("build/effects/torus-env.exe", "effects/torus-env/torus-env.s");
  await timeLaunches("small", subject, "Count:");
  await timeLaunches("C", ships, "int moved =");
  await timeLaunches("large", large, "Effect_Precalc::");

  const small = new Editor();
  await small.runTo(subject, "Count:");
  await timeSteps("small", small, [CPU, COPPER, BLITTER]);
  const late = new Editor();
  await late.runTo(large, "bsr\tDrawTorus", { from: LATE_FRAME });
  await timeSteps(`large, frame ${LATE_FRAME}`, late, [CPU, COPPER, BLITTER]);
}

void main();
