// The parts of the extension that need no editor, with the ocsemu that it is packaged with.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { costText, type Profile } from "../../../src/front/vscode/adapter.ts";
import { convert, withLaunch, type TheirLaunch } from "../../../src/front/vscode/convert.ts";
import manifest from "../../../src/front/vscode/package.json";
import { pagesFrom } from "../../../src/front/vscode/process.ts";
import { programsAmong } from "../../../src/front/vscode/programs.ts";
import { isOurTest, runTests, type Result } from "../../../src/front/vscode/results.ts";
import { forNotification, forTerminal, widthOf } from "../../../src/front/vscode/text.ts";

const OCSEMU = resolve("build-vscode/linux-x64/bin/ocsemu");
const scratch = fs.mkdtempSync(join(tmpdir(), "ocsemu-vscode-"));
after(() => fs.rmSync(scratch, { recursive: true }));

const theirs = (type: string, keys: Partial<TheirLaunch>): TheirLaunch => ({
  type,
  request: "launch",
  name: "N",
  program: "${workspaceFolder}/a",
  ...keys,
});

const ours = (keys: object): object => ({
  ...theirs("ocsemu", { name: "ocsemu A500, from N" }),
  ...keys,
});

void test("a launch of type amiga gets its suffix, its sizes and its Agnus", () => {
  const keys = { config: "A500", chipmem: "1m", slowmem: "0", ntsc: true, preLaunchTask: "make" };
  assert.deepEqual(convert([theirs("amiga", { ...keys, kickstart: "k.rom" })]), [
    ours({
      program: "${workspaceFolder}/a.exe",
      preLaunchTask: "make",
      chip: "1M",
      slow: "0",
      agnus: "ecs",
      ntsc: true,
    }),
  ]);
});

void test("FS-UAE's, WinUAE's and PUAE's settings mean the same", () => {
  const wanted = [ours({ chip: "1024K", slow: "512K", fast: "2048K", ntsc: true })];
  const fsUae = ["--chip_memory=1024", "--slow-memory=512", "--fast_memory=2048", "--ntsc_mode=1"];
  const uae = { chipmem_size: 2, bogomem_size: 2, fastmem_size: 2, ntsc: true };
  const winUae = Object.entries(uae).flatMap((pair) => ["-s", pair.join("=")]);
  for (const launch of [
    theirs("amiga-assembly", { emulatorArgs: fsUae }),
    theirs("amiga-assembly", { emulatorArgs: winUae }),
    theirs("fs-uae", { options: fsUae }),
    theirs("winuae", { options: winUae }),
    theirs("puae", { emulatorOptions: uae }),
  ])
    assert.deepEqual(convert([launch]), wanted);
});

void test("symbols and source maps carry over", () => {
  assert.deepEqual(
    convert([
      theirs("puae", { debugProgram: "a.elf", stopOnEntry: true }),
      theirs("fs-uae", { rootSourceFileMap: { "Work:": "src" } }),
    ]),
    [ours({ symbols: ["a.elf"], stopOnEntry: true }), ours({ "source-map": ["Work:=src"] })],
  );
});

void test("twins, later Amigas and other debuggers make no launch", () => {
  const a500 = theirs("amiga-assembly", {});
  const a1200 = theirs("winuae", { options: ["quickstart=A1200,0", "chipmem_size=4"] });
  const others = [theirs("node", {}), theirs("constructor", {}), { ...a500, request: "attach" }];
  assert.deepEqual(convert([{ ...a1200, program: "b" }, a500, { ...a500, name: "Twin" }]), [
    ours({}),
  ]);
  assert.deepEqual(convert([a1200]), [ours({})]);
  assert.deepEqual(convert([...others, theirs("puae", { program: undefined })]), []);
});

void test("adding a launch keeps the rest of launch.json", () => {
  const [head, tail] = ['{\r\n\t// mine\r\n\t"configurations": [\r\n', "\t\t},\r\n\t]\r\n}"];
  const old = `\t\t{\r\n\t\t\t"type": "amiga", // why\r\n${tail}`;
  const added =
    '\t\t{\r\n\t\t\t"type": "a",\r\n\t\t\t"request": "b",\r\n\t\t\t"name": "c"\r\n\t\t},\r\n';
  assert.equal(withLaunch(head + old, { type: "a", request: "b", name: "c" }), head + added + old);
});

void test("launch.json knows every machine flag", () => {
  const help = execFileSync(OCSEMU, ["run", "--help"], { encoding: "utf8" });
  const flags: string[] = help.split("Machine flags:")[1]?.match(/(?<=^ {2}--)\S+/gm) ?? [];
  const known = manifest.contributes.debuggers[0]?.configurationAttributes.launch.properties ?? {};
  assert(flags.includes("chip"));
  assert.deepEqual(
    flags.filter((flag) => !(flag in known)),
    [],
  );
});

void test("executables are told by their content, and come newest first", async () => {
  const files = { old: "\0\0\x03\xf3", "a.o": "\0\0\x03\xe7", "pc.exe": "MZ", "b.ADF": "", e: "" };
  const paths = Object.entries(files).map(([name, bytes], time) => {
    fs.writeFileSync(join(scratch, name), bytes, "latin1");
    fs.utimesSync(join(scratch, name), time, time);
    return join(scratch, name);
  });
  assert.deepEqual(await programsAmong([...paths, scratch, join(scratch, "gone")]), [
    join(scratch, "b.ADF"),
    join(scratch, "old"),
  ]);
});

void test("another tool's .test file is not ours", () => {
  assert(isOurTest("\ufeffProgram=a.exe\r\n"));
  assert(isOurTest("progam = a.exe\n[checkpoint a]\n"));
  assert(!isOurTest("# RUN: cc %s\nSELECT program FROM t;\n"));
});

void test("the starter passes; with a wrong golden it fails, and has pages", async () => {
  const cwd = join(scratch, "my $(effect) é");
  fs.cpSync("starter", cwd, { recursive: true });
  execFileSync("make", { cwd });
  const path = join(cwd, "effect.test");
  const results: Result[] = [];
  const run = (...flags: string[]): Promise<string> =>
    runTests(OCSEMU, flags, [path], { cwd }, (result) => results.push(result));

  await run();
  fs.copyFileSync(join(cwd, "effect/bottom.png"), join(cwd, "effect/top.png"));
  const pages = await pagesFrom((folder) => run("--report", folder));
  assert.deepEqual(
    results.map((result) => [result.path, result.verdict, result.notes[0]?.actual]),
    [
      [path, "passed", null],
      [path, "failed", join(cwd, "effect/top.actual.png")],
    ],
  );
  const link = /<a href="(.*\.html)">/.exec(pages.get("index.html") ?? "")?.[1];
  assert(pages.has(link ?? ""));

  fs.rmSync(path);
  assert.match(await run(), /effect\.test: No such file/);
  await assert.rejects(runTests(path, [], [], { cwd }, assert.ifError), /ENOENT/);
});

void test("a cost is in raster lines of the average frame", () => {
  const total = { clocks: 2000 };
  const profile: Profile = { clocks_a_line: 100, clocks_a_frame: 1000, total, lines: [] };
  const own = { running: 60, bus_wait: 30, blitter_wait: 10, idle: 0 };
  const cost = { path: "a.s", line: 1, count: 3, own, inclusive: 100, blits: null };
  assert.equal(costText(profile, cost), "1.5× · 0.50 lines");
  assert.equal(
    costText(profile, { ...cost, inclusive: 300, blits: { clocks: 50 } }),
    "1.5× · 0.50 lines · 1.00 in calls · 0.25 of blits",
  );
  const early = { ...profile, total: { clocks: 100 } };
  assert.equal(costText(early, cost), "3× · 1.00 lines");
});

void test("a tab goes to its next stop", () => {
  assert.deepEqual([widthOf("\trts", 4), widthOf("Line:\tmove.b\td0", 8)], [7, 18]);
});

void test("text stays text", () => {
  assert.doesNotMatch(forNotification("[a](command:x) [b](https://y)"), /\]\(/);
  assert.equal(forTerminal("a\x1b[2J\tb\r\n\x9bc\rd\n"), "a\ufffd[2J\tb\r\n\ufffdc\ufffdd\r\n");
});

void test("the Linux program needs only glibc", () => {
  const needed = execFileSync("readelf", ["--dynamic", OCSEMU], { encoding: "utf8" });
  assert.deepEqual(needed.match(/(?<=\[)lib\w+/g)?.sort(), ["libc", "libm"]);
});
