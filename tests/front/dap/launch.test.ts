import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Profile } from "../../../src/front/vscode/adapter.ts";
import { assertSameFile, calls, CPU, Program, ships, spell, subject } from "./editor.ts";
import { check } from "./suite.ts";

check(
  "the library's own sequence stops on a line",
  ["ConfigurationDoneRequest"],
  async (editor) => {
    const place = { path: spell(subject.source), line: subject.line("Count:") };
    editor.defaultTimeout = 60_000;
    await editor.hitBreakpoint({ program: spell(subject.file), window: false }, place);
    const { threads } = (await editor.threadsRequest()).body;
    assert.deepEqual(
      threads.map(({ name }) => name),
      ["CPU", "Copper", "Blitter"],
    );
  },
);

check("it stops on entry, with a window and the machine's flags", [], async (editor) => {
  await editor.load(subject, { stopOnEntry: true, window: true, slow: 0, colour: "red" });
  assert.equal((await editor.move("configurationDone")).reason, "entry");
  const frame = await editor.top();
  assert.equal(frame.line, subject.line("Start::"));
  assertSameFile(frame.source?.path, subject.source);
  assert.ok((await editor.number("pc")) < 0x80000);
  assert.match(editor.output, /"colour" means nothing/);
});

check("it answers while the machine runs", ["TerminateRequest"], async (editor) => {
  await editor.load(subject);
  await editor.configurationDoneRequest();
  while ((await editor.number("d7")) < 3);
  await assert.rejects(editor.nextRequest({ threadId: CPU }), /is running/);
  assert.equal((await editor.move("pause")).reason, "pause");
  await editor.until("terminated", () => editor.terminateRequest());
  await assert.rejects(editor.frames(), /no program/);
});

check("a program's end gives its return code", [], async (editor) => {
  await editor.runTo(ships, "return 0;");
  await editor.move("next");
  await editor.ask("setExpression", { expression: "d0", value: "20" });
  const exit = await editor.until<Dap.ExitedEvent>("exited", () => editor.ask("continue"));
  assert.equal(exit.exitCode, 20);
});

check("noDebug shows the log, and runs to the crash", [], async (editor) => {
  await editor.load(calls, { noDebug: true, stopOnEntry: true });
  await editor.breakAt(calls, { line: calls.line("Outer:") });
  const exit = await editor.until<Dap.ExitedEvent>("exited", () => editor.ask("configurationDone"));
  assert.equal(exit.exitCode, 3);
  assert.match(editor.output, /part two begins\n[^]*address error/);
});

check(
  "a restart takes the new build, or new settings",
  ["RestartRequest"],
  async (editor, folder) => {
    const program = new Program(join(folder, "ü.exe"), subject.source);
    copyFileSync(subject.file, program.file);
    await editor.load(program);
    await editor.ask("setFunctionBreakpoints", { breakpoints: [{ name: "Count" }] });
    await editor.move("configurationDone");
    await editor.move("continue");
    assert.equal(await editor.number("d7"), 2);
    await editor.move("restart");
    assert.equal(await editor.number("d7"), 1);
    copyFileSync(calls.file, program.file);
    await editor.move("restart");
    assert.match((await editor.frames()).map(({ name }) => name).join(), /^Count,Blank/);

    const settings = { program: spell(ships.file), window: false, stopOnEntry: true };
    assert.equal((await editor.topAfter("restart", CPU, { arguments: settings })).name, "_start");
  },
);

check("a bad launch names its cause, and another may follow", [], async (editor, folder) => {
  const program = spell(subject.file);
  const text = join(folder, "notes.txt");
  writeFileSync(text, "no program");
  const launches: [object, RegExp][] = [
    [{}, /"program" is missing/],
    [{ program: "-" }, /names no file/],
    [{ program: spell(join(folder, "gone.exe")) }, /日本.*gone\.exe: No such file/],
    [{ program: spell(text) }, /notes\.txt/],
    [{ program, chip: "lots" }, /"chip"/],
    [{ program, symbols: ["gone.elf"] }, /gone\.elf/],
    [{ program, cwd: "nowhere" }, /"cwd"/],
    [{ program, stopOnEntry: {} }, /"stopOnEntry": expected true or false/],
    [{ program, from: "NoSuchLabel" }, /NoSuchLabel/],
  ];
  for (const [settings, cause] of launches)
    await assert.rejects(editor.ask("launch", { window: false, ...settings }), cause);
  await assert.rejects(editor.attachRequest({}), /"launch"/);
  await editor.enter(subject);
  await assert.rejects(editor.ask("launch", { program }), /already/);
});

check("a project is found where it has moved to, with CRLF", [], async (editor, folder) => {
  const moved = new Program(join(folder, "ü.exe"), join(folder, "subject.s"));
  copyFileSync(subject.file, moved.file);
  copyFileSync(subject.file.replace(/exe$/, "elf"), join(folder, "ü.elf"));
  writeFileSync(moved.source, readFileSync(subject.source, "utf8").replaceAll("\n", "\r\n"));
  const sourceMap = `${resolve(dirname(subject.source))}=.`;
  await editor.runTo(moved, "Divide:", { cwd: spell(folder), program: "ü.exe", sourceMap });
  const frame = await editor.top();
  assert.equal(frame.line, moved.line("Divide:"));
  assertSameFile(frame.source?.path, moved.source);
});

check("from goes to a frame first", [], async (editor) => {
  await editor.enter(subject, { from: 10 });
  assert.equal(await editor.number("frame"), 10);
});

check("a long launch or command can be cancelled", ["CancelRequest"], async (editor) => {
  const launch = editor.ask("launch", { program: spell(subject.file), window: false, from: 1e6 });
  await Promise.all([assert.rejects(launch, /cancelled/), editor.ask("cancel", { requestId: 1 })]);
  await editor.enter(subject); // requests 3 to 5
  const command = assert.rejects(editor.evaluate("frame 1000000", "repl"), /cancelled/);
  assert.equal((await editor.move("cancel", CPU, { requestId: 6 })).reason, "pause");
  await command;
});

check("it measures the lines that have just run, in whole frames", [], async (editor) => {
  await editor.runTo(subject, "Count:");
  const measure = async (): Promise<Profile> => (await editor.ask("ocsemu/profile")) as Profile;
  const divide = (await measure()).lines.find(({ line }) => line === subject.line("Divide:"));
  assert.equal(divide?.count, 16);
  assertSameFile(divide.path, subject.source);
  assert.equal((await editor.top()).line, subject.line("Count:"));

  await editor.breakAt(subject, { line: subject.line("Count:"), condition: "d7 == 3" });
  await editor.move("continue");
  const { total, clocks_a_frame } = await measure();
  assert.equal((total.clocks / clocks_a_frame).toFixed(2), "2.00");
});
