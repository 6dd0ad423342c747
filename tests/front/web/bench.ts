// Measures the page on the built-in demo, and fails if it misses a target. It needs a quiet machine.
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { arrival, finish, makePage, newPage, scratch, urlOf } from "./browser.ts";

const DEMO = resolve("assets/demo.adf");
const FRAMES = Number(process.env.FRAMES ?? 7000);
const PLAYED_SECONDS = 20;

function judge(what: string, value: number, most: number): void {
  console.log(
    `${what.padEnd(44)}${value.toFixed(2).padStart(8)}${most < Infinity ? `  (at most ${most})` : ""}`,
  );
  if (!(value <= most)) process.exitCode = 1;
}

const secondsOpen = (page: Page): Promise<number> => page.evaluate(() => performance.now() / 1000);

/** From the link's change until the page has drawn that frame. */
function secondsToReach(page: Page, frame: number): Promise<number> {
  return page.evaluate(async (frame): Promise<number> => {
    const start = performance.now();
    location.hash = `frame=${frame}`;
    do await new Promise(requestAnimationFrame);
    while (!location.hash.includes("beam"));
    return (performance.now() - start) / 1000;
  }, frame);
}

function listen(page: Page): Promise<{ gaps: number; frames: number; shown: number }> {
  return page.evaluate(async (seconds) => {
    const counts = { gaps: -1, frames: 0, shown: 0 };
    let end = 0;
    const start = Reflect.get(AudioBufferSourceNode.prototype, "start");
    AudioBufferSourceNode.prototype.start = function (when = 0): void {
      start.call(this, when);
      if (Math.abs(when - end) > 1e-6 || when < this.context.currentTime) counts.gaps++;
      end = when + (this.buffer?.duration ?? 0);
      counts.frames++;
    };
    const number = document.querySelector<HTMLInputElement>("header input[inputmode]");
    for (let last = "", stop = performance.now() + 1000 * seconds; performance.now() < stop;) {
      await new Promise(requestAnimationFrame);
      if (number?.value !== last) counts.shown++;
      last = number?.value ?? "";
    }
    return counts;
  }, PLAYED_SECONDS);
}

async function measure(): Promise<void> {
  const name = makePage("demo.html", DEMO, "--frames", String(FRAMES));
  judge(
    "MB beyond the disk",
    (statSync(join(scratch, name)).size - statSync(DEMO).size) / 1e6,
    1.5,
  );
  const page = await newPage();
  page.setDefaultTimeout(600_000);
  await page.goto(urlOf(name));
  await page.locator(".picture").waitFor();
  judge("Seconds to a picture", await secondsOpen(page), 1);
  const packed = (await page.locator("#emulator").textContent()) ?? "";
  judge("K of WebAssembly, gzipped", Buffer.byteLength(packed, "base64") / 1024, 400);
  await page.locator('[data-filled="true"]').waitFor();
  judge(`Seconds to fill a timeline of ${FRAMES} frames`, await secondsOpen(page), Infinity);
  await arrival(page);

  const times: number[] = [];
  for (let i = 1; i <= 50; i++) times.push(await secondsToReach(page, (i * 5557) % FRAMES));
  times.sort((a, b) => a - b);
  judge("Seconds to reach a frame, median of 50", times[25] ?? NaN, 0.3);
  judge("Seconds to reach a frame, worst", times.at(-1) ?? NaN, 0.3);

  await secondsToReach(page, Math.floor(FRAMES / 2));
  await page.keyboard.press(" ");
  await page.waitForTimeout(1000);
  const { gaps, frames, shown } = await listen(page);
  judge("Frames played a second, short of 50", 50 - frames / PLAYED_SECONDS, 0.5);
  judge("Frames shown a second, short of 50", 50 - shown / PLAYED_SECONDS, 2);
  judge(`Gaps in ${PLAYED_SECONDS} s of sound`, gaps, 0);
}

void measure().finally(finish);
