// A coder's first session in the editor. Each test goes on from the last, and leaves a screenshot.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import {
  besideLine,
  click,
  openFolder,
  page,
  pick,
  runCommand,
  scratch,
  screenshot,
  shown,
  startEditor,
  webview,
} from "./workbench.ts";

// The starter has no blit and no fault. These add one of each, and leave its pictures as they are.
const BLIT = `	move.w	COLOR00+62(a5),d0
	move.w	#$8240,DMACON(a5)
	move.l	#$01000000,$040(a5)		; BLTCON0: clear
	move.w	#0,$066(a5)			; BLTDMOD
	lea	Spare(pc),a0
	move.l	a0,$054(a5)			; BLTDPT
	move.w	#8<<6+4,$058(a5)		; BLTSIZE
	rts					; while it clears

Spare:	dcb.w	8*4,$ffff
`;
const SOURCE = readFileSync("starter/effect.s", "utf8").replace(
  /(?<=dbf\td1,Line\n)\trts\n/,
  () => BLIT,
);
const lineOf = (text: string): number => SOURCE.split("\n").findIndex((l) => l.includes(text)) + 1;

function project(name: string): string {
  const folder = join(scratch, name);
  cpSync("starter", folder, { recursive: true });
  rmSync(join(folder, "build"), { recursive: true, force: true });
  writeFileSync(join(folder, "effect.s"), SOURCE);
  return folder;
}

function assemble(folder: string, program: string): void {
  const flags = ["-quiet", "-Fhunkexe", "-linedebug", "-o", program, "effect.s"];
  execFileSync(process.env.VASM ?? "", flags, { cwd: folder });
}

const starter = project("starter");
let endEditor: () => Promise<void>;

before(async () => {
  rmSync("build-vscode/screenshots", { recursive: true, force: true });
  endEditor = await startEditor();
});
afterEach((context) => screenshot(context.name));
after(() => endEditor());

async function toggleBreakpoint(text: string): Promise<void> {
  await pick("effect.s", "effect.s");
  await shown(".tab.active", "effect.s");
  await pick(`:${lineOf(text)}`, `line ${lineOf(text)}`);
  await shown(".statusbar-item", `Ln ${lineOf(text)},`);
  await page.keyboard.press("F9");
}

async function standsAt(text: string, frameName = ""): Promise<void> {
  const line = lineOf(text);
  await shown(".debug-call-stack .stack-frame", new RegExp(`${frameName}.*effect\\.s${line}:`));
  await shown(".statusbar-item", `Ln ${line},`);
}

const variable = (pattern: RegExp): Promise<unknown> =>
  shown(".debug-variables .expression", pattern);

void test("F5 builds, and stops at a breakpoint", async () => {
  await openFolder(starter);
  await toggleBreakpoint("dbf\td1,Line");
  await page.keyboard.press("F5");
  await standsAt("dbf\td1,Line");
  await variable(/d1.*000f/i);
});

void test("a step back undoes a step", async () => {
  await page.keyboard.press("F10");
  await standsAt("Line:");
  await variable(/d1.*000e/i);
  await click('.debug-toolbar [aria-label^="Step Back"]');
  await standsAt("dbf\td1,Line");
  await variable(/d1.*000f/i);
});

void test("the blitter steps, and leads to the line that started it", async () => {
  await toggleBreakpoint("dbf\td1,Line");
  await toggleBreakpoint("BLTSIZE");
  await page.keyboard.press("F5");
  await standsAt("BLTSIZE");
  await page.keyboard.press("F10");
  await standsAt("; while it clears");
  await click(".pane-header", "Watch");
  await click(".debug-call-stack .thread", "Blitter");
  await page.keyboard.press("ArrowRight");
  await click(".debug-call-stack .stack-frame", / of 32/);
  for (const [key, words] of [
    ["F10", 4],
    ["F10", 8],
    ["F11", 9],
  ] as const) {
    await page.keyboard.press(key);
    await standsAt("BLTSIZE", `^${words} of 32`);
  }
  await shown(".debug-variables .value", /^9 of 32/);
});

void test("each line shows its cost", async () => {
  await page.keyboard.press("F5");
  await standsAt("BLTSIZE", "^Line");
  await besideLine(/dbf\s+d1,Line/, /^"16× · 0\.\d\d lines"$/);
});

void test("a finding is a problem on its line", async () => {
  await runCommand("Problems: Focus on Problems View");
  await shown(".markers-panel .monaco-list-row", `[Ln ${lineOf("COLOR00+62")},`);
  await shown(".markers-panel .monaco-list-row", "write-only-read");
});

void test("the inspector opens at this moment, and leads back to a line", async () => {
  await runCommand("View: Toggle Panel Visibility");
  await click('.debug-toolbar [aria-label^="Inspect This Moment"]');
  const inspector = webview("Inspector");
  await inspector.getByRole("tab", { name: "Source" }).click();
  await inspector.locator('.row[aria-current="true"]', { hasText: "BLTSIZE" }).waitFor();
  await screenshot("the inspector");
  await inspector.locator(".row", { hasText: "BLTDPT" }).click();
  await shown(".statusbar-item", `Ln ${lineOf("BLTDPT")},`);
  await page.keyboard.press("Shift+F5");
  await runCommand("View: Close All Editor Groups");
});

void test("tests pass", async () => {
  await page.locator('.activitybar [aria-label^="Testing"]').first().click();
  await shown(".test-explorer .monaco-list-row", "effect");
  await runCommand("Test: Run All Tests");
  await shown('.test-explorer .monaco-list-row[aria-label*="Passed"]', "effect");
});

void test("a failure opens its pictures", async () => {
  writeFileSync(join(starter, "effect.s"), SOURCE.replace("$c61,$e82", "$0f0,$e82"));
  await runCommand("Test: Run All Tests");
  await shown('.test-explorer .monaco-list-row[aria-label*="Failed"]', "effect");
  await webview("Failed pictures").getByText("pixels differ").first().waitFor();
  await screenshot("the report");
  await webview("Failed pictures").getByText("Open this frame").first().click();
  await webview("Inspector").locator('.content[aria-busy="false"]').waitFor();
});

void test("an edit that does not assemble passes no test", async () => {
  writeFileSync(join(starter, "effect.s"), SOURCE.replace("moveq", "movez"));
  await runCommand("View: Close All Editor Groups");
  await runCommand("Test: Run All Tests");
  await shown('.test-explorer .monaco-list-row[aria-label*="Errored"]', "effect");
  await runCommand("Problems: Focus on Problems View");
  await shown(".markers-panel .monaco-list-row", "unknown mnemonic");
  writeFileSync(join(starter, "effect.s"), SOURCE);
});

void test("F5 needs no launch.json", async () => {
  const folder = join(scratch, "a bare földer");
  mkdirSync(folder);
  writeFileSync(join(folder, "effect.s"), SOURCE);
  assemble(folder, "demo");
  await openFolder(folder);
  await toggleBreakpoint("Draw:");
  await page.keyboard.press("F5");
  await standsAt("Draw:");
  await page.keyboard.press("Shift+F5");
});

void test("a launch is offered from the existing one", async () => {
  const folder = project("theirs");
  const path = join(folder, ".vscode/launch.json");
  const theirs = '{ "type": "amiga", "request": "launch", "name": "UAE", "program": "out/a" }';
  mkdirSync(join(folder, "out"));
  assemble(folder, "out/a.exe");
  writeFileSync(path, `{\n  "configurations": [\n    ${theirs} // mine\n  ]\n}\n`);
  await openFolder(folder);
  await click(".notification-toast .monaco-button", "Add");
  await shown(".view-line", "out/a.exe");
  await shown(".tab:not(.dirty)", "launch.json");
  assert.match(readFileSync(path, "utf8"), /"ocsemu"[^]*"out\/a\.exe"[^]*"UAE".*\/\/ mine/);
});

void test("the launch that was made starts, and is F5's from then on", async () => {
  await shown(".quick-input-list .monaco-list-row.focused", "ocsemu A500, from UAE");
  await page.keyboard.press("Enter");
  await shown(".debug-call-stack .thread", "Blitter");
  await page.keyboard.press("Shift+F5");
  await page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  await toggleBreakpoint("Draw:");
  await page.keyboard.press("F5");
  await standsAt("Draw:");
});
