// Clicks through each view, and holds what it shows against the console.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import type * as view from "../../../src/front/web/page/protocol.ts";
import {
  arrival,
  built,
  clickAt,
  finish,
  makePage,
  mishaps,
  newPage,
  ocsemu,
  scratch,
  urlOf,
} from "./browser.ts";
import { programWithText } from "./program.ts";

const SUBJECT = built("tests/debug/subject.exe");
const subjectPage = makePage("subject.html", SUBJECT, "--frames", "40", "--at", "8");
let page: Page;

after(finish);
afterEach(async (): Promise<void> => {
  await page.close();
  assert.deepEqual(mishaps.splice(0), []);
});

async function show(name: string, link = ""): Promise<void> {
  page = await newPage();
  await page.goto(urlOf(name) + link);
  await page.locator(".tracks").waitFor();
  await arrival(page);
}

/** The last command's view. */
function fromConsole(program: string, ...commands: string[]): unknown {
  const lines = ocsemu(["debug", program, "--json", "--script", "-"], commands.join("\n"));
  return JSON.parse(lines.trim().split("\n").at(-1) ?? "");
}

async function expectText(selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** Of a pixel of a canvas, as "#rrggbb". */
async function expectColor(selector: string, x: number, y: number, color: string): Promise<void> {
  await page.waitForFunction(
    ({ selector, x, y, color }): boolean => {
      const canvas = document.querySelector<HTMLCanvasElement>(selector);
      const rgb = [...(canvas?.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [])].slice(0, 3);
      return "#" + rgb.map((part) => part.toString(16).padStart(2, "0")).join("") === color;
    },
    { selector, x, y, color },
  );
}

const openTab = (name: string): Promise<void> => page.getByRole("tab", { name }).click();
const linkOf = ({ frame, vpos, hpos }: view.Beam): RegExp =>
  new RegExp(`frame=${frame}&beam=${vpos},${hpos}$`);
const hex = (value: number): string => "$" + value.toString(16).toUpperCase().padStart(6, "0");

void test("it opens on its frame, fits the window, and the timeline moves it", async () => {
  await show(subjectPage);
  await arrival(page, /frame=8&beam=312,226/);
  await expectColor(".picture", 74, 36, "#ff0000");
  assert.deepEqual(
    await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]),
    [1280, 720],
  );
  assert.equal(await page.getByRole("alert").count(), 0);
  await clickAt(page, ".strip", 30.5 / 40, 0.5);
  await arrival(page, /frame=30&/);
  await page.keyboard.press("ArrowLeft");
  await arrival(page, /frame=29&/);
  await page.keyboard.press("Home");
  await arrival(page, /frame=0&/);
  await page.locator('[data-filled="true"]').waitFor();
  await expectColor(".film", 2500, 40, "#112233");
});

void test("each kind of step goes where the console's does, and back", async () => {
  const start = ["frame 8", "beam 20 60"];
  const steps = {
    slot: "cycles 1",
    instruction: "step",
    copper: "copper step",
    word: "blitter step word",
  };
  await show(subjectPage);
  for (const [unit, command] of Object.entries(steps)) {
    const once = (fromConsole(SUBJECT, ...start, command) as view.Moment).beam;
    const twice = (fromConsole(SUBJECT, ...start, command, command) as view.Moment).beam;
    await page.evaluate(() => (location.hash = "frame=8&beam=20,60"));
    await expectText(".beam", "Line 20, slot 60");
    await page.getByLabel("Step by").selectOption(unit);
    for (const [key, beam] of [
      [".", once],
      [".", twice],
      [",", once],
    ] as const) {
      await page.keyboard.press(key);
      await arrival(page, linkOf(beam));
    }
  }
});

void test("slots show alone and over the picture, and a click goes to one", async () => {
  await show(subjectPage);
  await page.getByRole("button", { name: "Both" }).click();
  await expectColor(".slots.over", 4 * (66 - 46), 4 * (128 - 26), "#ffd830");
  await page.getByRole("button", { name: "DMA slots" }).click();
  await expectColor(".slots", 4 * 66, 4 * 128, "#ffd830");
  await expectText(".shares li", "bitplanes 14.4%");
  await clickAt(page, ".tube", 63.5 / 227, 44.5 / 313);
  await arrival(page, /beam=44,64/);
  const [slot] = (fromConsole(SUBJECT, "frame 9", "dma 44 63 1") as { items: view.Slot[] }).items;
  await expectText(".status", `${slot?.owner ?? "?"} read $C000 from ${slot?.at?.symbol ?? "?"}`);
  assert.equal(await page.locator(".veil").count(), 2);
});

void test("planes and sprites can be hidden", async () => {
  await show(subjectPage);
  await expectColor(".picture", 138, 108, "#00ffff");
  await page.getByLabel("Sprite 0").click();
  await expectColor(".picture", 138, 108, "#112233");
  await page.getByLabel("Plane 1").click();
  await expectColor(".picture", 74, 36, "#0000ff");
  await page.getByLabel("Plane 1").click();
  await expectColor(".picture", 74, 36, "#ff0000");
  await page.keyboard.press("a");
  await expectColor(".picture", 74, 36, "#00ff00");
  await page.keyboard.press("s");
  await expectColor(".picture", 138, 108, "#00ffff");
});

void test("the copper list has the console's times, and a click goes there", async () => {
  const list = fromConsole(SUBJECT, "frame 9", "copper list SetGreen 1") as {
    items: view.CopperInstruction[];
  };
  const { text = "?", address = 0, last_ran: beam } = list.items[0] ?? {};
  await show(subjectPage);
  await openTab("Copper");
  await page.locator(".row", { hasText: hex(address) + text }).click();
  assert.ok(beam);
  await arrival(page, linkOf(beam));
  await expectText('.row[aria-current="true"]', text);
});

void test("a blit shows its channels, its minterm and its changes", async () => {
  const log = fromConsole(SUBJECT, "frame 9", "blitter log") as { items: view.LoggedBlit[] };
  await show(subjectPage);
  assert.equal(await page.locator(".span.blit").count(), log.items.length);
  await page.locator(".span.blit").last().click();
  await expectText(".caption", log.items[1]?.job.text ?? "?");
  await page.getByRole("combobox", { name: "Blit" }).selectOption("0");
  await expectText(".caption", log.items[0]?.job.text ?? "?");
  await expectText(".figures", "D = A (minterm $F0)");
  await expectText("figcaption", "D Target to Target+$2E");
  await expectColor("figure canvas", 3, 0, "#dfe3ea"); // $1001
  await page.keyboard.press("Home");
  await arrival(page, /frame=0&/);
  await page.getByRole("combobox", { name: "Blit" }).selectOption("0");
  await expectText(".figures", "Words changed: 24");
  await expectColor("figure:last-child canvas", 3, 0, "#4ade80");
  await page.getByRole("link", { name: /StartCopy/ }).click();
  await expectText('.row[aria-current="true"]', "bltsize(a6)");
});

void test("the flame graph and the source have the frame's costs", async () => {
  await show(subjectPage);
  await page.getByRole("button", { name: "Zoom out" }).click();
  await page.locator(".span", { hasText: "WaitLine" }).first().click();
  await expectText(".caption", /^WaitLine/);
  await expectText(".cost", /^idle [1-9]/);
  await page.locator(".rows").evaluate((list) => (list.scrollTop -= 400));
  const divide = page.locator(".row", { hasText: "Divide:" });
  assert.equal(await divide.locator(".count").innerText(), "16×");
  await divide.click();
  await expectText(".caption", /^Divide /);
  await page.getByLabel("File").selectOption("");
  await expectText('.row[aria-current="true"]', /16×.*divu.w\s+d1, d0/);
});

void test("the chips have the console's values", async () => {
  const cpu = fromConsole(SUBJECT, "frame 8", "beam 200 10", "registers") as { d: number[] };
  await show(subjectPage, "#frame=8&beam=200,10");
  await openTab("Chips");
  await expectText(".leaf", `D7 $0000000${cpu.d[7] ?? "?"}`);
  await page.locator("summary", { hasText: "Custom" }).click();
  await expectText("summary", "BPLCON0 $2200 BPU=2 COLOR");
});

void test("memory shows by label and by registered name", async () => {
  await show(
    makePage("names.html", built("tests/debug/lineage.exe"), "--frames", "5", "--at", "4"),
  );
  await openTab("Memory");
  await expectText("figcaption", "$060000");
  assert.equal(await page.getByLabel("Spacing").inputValue(), "32768");
  await page.getByLabel("Known bitmaps").selectOption("Plane");
  await expectText("figcaption", " Plane");
  await page.getByLabel("Known bitmaps").selectOption("two rows");
  await page.getByLabel("Palette").selectOption("warm");
  await expectColor("figure canvas", 1, 0, "#ff8800");
  await page.getByLabel("At", { exact: true }).fill("Nowhere");
  await page.keyboard.press("Enter");
  await expectText(".hint", "Nowhere");
});

void test("a pixel of the rotozoomer leads to its chunky word, as in the console", async () => {
  const program = built("effects/rotozoom.exe");
  await show(makePage("roto.html", program, "--frames", "30", "--at", "29"));
  await clickAt(page, ".tube", 0.2, 0.3);
  await expectText(".step.ancient", "Texture+");
  await page.locator(".caption [role=status]").waitFor({ state: "detached" });
  const [, x = "", y = ""] =
    /Pixel (\d+), (\d+)/.exec(await page.locator(".caption").innerText()) ?? [];
  const { items } = fromConsole(program, "frame 30", `why ${x} ${y} all`) as view.Lineage;
  const store = items.find((step) => step.origin === "cpu");
  assert.equal(store?.author?.at.symbol, "DrawRow");
  for (const step of items.filter(({ parent }) => parent < 0)) await expectText(".step", step.text);
  await page.getByRole("link", { name: store.text }).first().click();
  assert.ok(store.beam);
  await arrival(page, linkOf(store.beam));
  await expectText('.row[aria-current="true"]', "TEXEL_MASK(a1),(a0)+");

  // Its calls are nine deep, and its palette is black.
  await expectText(".span", /^Effect_Show ‹ Part_Run ‹ /);
  await openTab("Memory");
  await expectText("figcaption", "in greys");
});

void test("a copied link leads to the same view, or the same pixel", async () => {
  await show(subjectPage, "#frame=8&beam=44,70&view=Copper");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const copied = async (): Promise<string> => {
    await page.keyboard.press("l");
    await page.locator(".message").click();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  assert.equal(await copied(), urlOf(subjectPage) + "#frame=8&beam=44,70&view=Copper");
  await page.keyboard.press("p");
  await expectText(".caption", "Pixel 96, 18 is");
  const link = await copied();
  await page.goto("about:blank");
  await page.goto(link);
  await expectText(".caption", /Pixel 96, 18 is .* frame 8,/);
});

// Programs with planted bugs, which lie beside the project as the CPU's vectors do.
const PLANTED = resolve("../shared/cases/planted");
const planted = { skip: !existsSync(PLANTED) && `there is no ${PLANTED}` };
const showPlanted = (name: string): Promise<void> =>
  show(makePage(`${name}.html`, join(PLANTED, `${name}.exe`), "--frames", "40"));
const rowThatRan = (text: RegExp): Promise<void> => expectText(".row.live", text);

void test("clicks alone find a modulo that overruns", planted, async () => {
  await showPlanted("quad2");
  await page.locator(".marks .finding").first().click();
  await expectText(".card", /buffer-overrun.*into \S+ Logo/);
  await page.getByRole("link", { name: "Show the blit" }).click();
  await expectText("figcaption", /D BufB to Logo\+\$1FC\s*modulo 2/);
  await page.getByRole("link", { name: /^Clear/ }).click();
  await rowThatRan(/move.w\s+#2,\$66\(a6\)/);
});

void test("clicks alone find the routine that makes a frame late", planted, async () => {
  await showPlanted("quad4");
  await expectText(".legend", "and is late");
  await expectText(".span", "Heavy");
  await page.locator(".marks .late").click();
  await page
    .locator(".card")
    .getByRole("link", { name: /^Heavy/ })
    .click();
  await rowThatRan(/^1\d\d\.\d.*mulu/);
});

void test("clicks alone find drawing into the buffer that is shown", planted, async () => {
  await showPlanted("quad7");
  await page.locator(".marks .finding").first().click();
  await expectText(".card", "torn-picture");
  await page.getByRole("link", { name: "Show the blit" }).click();
  const [buffer = "?"] = /Buf[AB]/.exec(await page.locator("figcaption").last().innerText()) ?? [];
  await clickAt(page, ".tube", 0.5, 0.6);
  await expectText(".step", new RegExp(`^Plane 1: .* of ${buffer}\\+`));
  await page.getByRole("link", { name: /^Fill/ }).click();
  await page.locator(".rows").evaluate((list) => (list.scrollTop -= 100 * 19));
  await rowThatRan(/move.l\s+ViewBuf\(pc\),a0/);
});

void test("a finding is a mark that leads to its line", async () => {
  const program = built("tests/debug/hazards/blitter-busy-1.exe");
  await show(makePage("busy.html", program, "--frames", "10"));
  await page.locator(".marks .finding").click();
  await expectText(".card", "blitter-busy");
  await page.locator(".card .link").first().click();
  await expectText('.row[aria-current="true"]', "bltdmod");
});

void test("names, source and log stay text, and --no-source leaves the source out", async () => {
  const markup = "<!--<script>'\"&<img src=x onerror=alert(1)>";
  const [name, text] = [`${markup}.exe`, `</script>${markup}`];
  writeFileSync(join(scratch, name), programWithText(text, `${markup}.s`));
  writeFileSync(join(scratch, `${markup}.s`), `; ${text}\n`);
  await show(makePage("text.html", name, "--frames", "3"));
  const places = { h1: name, ".span": text, ".caption": text, option: markup, ".row code": text };
  for (const [selector, shown] of Object.entries(places))
    await page.locator(selector, { hasText: shown }).first().waitFor({ state: "attached" });
  assert.equal(await page.locator("img").count(), 0);
  await openTab("Events");
  await expectText(".words", text);
  assert.equal(await page.locator("img").count(), 0);

  const told = ocsemu(["inspect", name, "--frames", "3", "--no-source", "--output", "bare.html"]);
  assert.doesNotMatch(told, /source/);
  const bare = readFileSync(join(scratch, "bare.html"), "utf8");
  assert.doesNotMatch(bare, /"role":"source"|id="file-1"|id="demo"/);
  await page.goto(urlOf("bare.html"));
  await expectText('.row[aria-current="true"]', /\$C0/);
});

void test("a user's ROM is asked for, unless it was put in", async () => {
  const rom = join(process.cwd(), "assets/ocsemu.rom");
  const words = ["--rom", rom, "--frames", "3"];
  assert.match(ocsemu(["inspect", ...words, "--output", "rom.html"]), /will ask for ocsemu\.rom/);
  const size = (name: string): number => readFileSync(join(scratch, name)).length;
  assert.ok(
    size(makePage("whole.html", ...words, "--with-rom")) - size("rom.html") >
      readFileSync(rom).length,
  );
  page = await newPage();
  await page.goto(urlOf("rom.html"));
  await expectText(".message", "needs the ROM ocsemu.rom");
  await page.locator("input[type=file]").setInputFiles(rom);
  await page.locator(".tracks").waitFor();
});

void test("the console's page has its moment and its edits", async () => {
  for (const history of ["print 0", "save state\nload state"]) {
    const script = [
      "frame 3",
      history,
      "frame 2",
      "set color03 ff0",
      "frame",
      "beam 100 20",
      "inspect now.html",
    ];
    ocsemu(["debug", SUBJECT, "--script", "-"], script.join("\n"));
    page = await newPage();
    await page.addInitScript(
      "acquireVsCodeApi = () => ({ postMessage: (m) => document.title = JSON.stringify(m) })",
    );
    await page.goto(urlOf("now.html"));
    await arrival(page, /frame=6&beam=100,20/);
    await expectColor(".picture", 74, 36, "#ffff00");
    await page.locator('.row[aria-current="true"]').click();
    assert.match(await page.title(), /^{"path":".*subject\.s","line":\d+}$/);
  }
});

void test("a failed test's report opens on the pixel", async () => {
  const save = (program: string): void => {
    writeFileSync(join(scratch, "a.test"), `program = ${program}\n[checkpoint c]\nframe = 4\n`);
  };
  save(built("tests/debug/lineage.exe"));
  ocsemu(["test", "a.test", "--update"]);
  save(SUBJECT);
  assert.throws(() => ocsemu(["test", "a.test", "--report", "report"]), { status: 1 });
  page = await newPage();
  await page.goto(urlOf("report/index.html"));
  const [, x, y] =
    /the first, at (\d+) (\d+)/.exec(await page.locator(".failure").innerText()) ?? [];
  await page.getByRole("link", { name: "Open this frame" }).click();
  await expectText(
    ".caption",
    `Pixel ${x ?? "?"}, ${Math.floor(Number(y) / 2)} is $123, drawn in frame 4`,
  );
});

void test("with no program it plays the demo with sound, and takes a file and its input", async () => {
  page = await newPage();
  await page.addInitScript((): void => {
    AudioBufferSourceNode.prototype.start = function (): void {
      if (this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.02))
        document.body.id = "heard";
    };
  });
  await page.goto(urlOf(makePage("player.html")));
  await page.locator(".picture").waitFor();
  await page.goto(pathToFileURL("build-web/inspector.html").href);
  await page.locator("#heard").waitFor();
  const files = page.locator("input[type=file]");
  await files.setInputFiles({
    name: "notes.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("hello"),
  });
  await expectText(".message", "notes.txt: ");
  const buffer = gzipSync(Buffer.alloc(65 << 20));
  await files.setInputFiles({ name: "vast.adz", mimeType: "application/gzip", buffer });
  await expectText(".message", "vast.adz is larger than the limit");
  await files.setInputFiles(SUBJECT);
  await expectColor(".picture", 74, 36, "#ff0000");

  // The program divides by zero at a click.
  await page.locator(".tube").click();
  await expectText(".status", "The Amiga has your mouse");
  const frameNow = async (): Promise<number> =>
    Number(await page.locator("header input[inputmode]").inputValue());
  await page.mouse.down();
  const pressed = await frameNow();
  while ((await frameNow()) < pressed + 40) await page.waitForTimeout(50);
  await page.evaluate(() => document.exitPointerLock());
  await page.mouse.up();
  await expectText(".status", "Click the picture");
  await page.keyboard.press(" ");
  await page.getByTitle(/^exception, frame/).click();
  await expectText(".card.end", /zero/);
});
