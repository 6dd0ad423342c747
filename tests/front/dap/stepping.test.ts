import assert from "node:assert/strict";
import { BLITTER, calls, COPPER, CPU, ships, subject } from "./editor.ts";
import { check } from "./suite.ts";

check("the CPU steps in, over, out and back", ["StepBack"], async (editor) => {
  await editor.runTo(ships, "sum += move");
  const steps = [
    ["stepIn", "int moved ="],
    ["next", "ship->at.x = (short)"],
    ["next", "frame = twice"],
    ["next", "return twice(by)"],
    ["stepBack", "frame = twice"],
    ["stepOut", "sum += move"],
  ] as const;
  await editor.move("stepIn"); // to the brace
  for (const [command, text] of steps)
    assert.equal((await editor.topAfter(command)).line, ships.line(text), `${command} to ${text}`);
});

check("it steps by instruction", ["SteppingGranularity"], async (editor) => {
  await editor.runTo(ships, "int moved =");
  const before = await editor.top();
  const granularity = "instruction";
  const after = await editor.topAfter("next", CPU, { granularity });
  assert.equal(after.line, before.line);
  assert.equal(
    Number(after.instructionPointerReference) - Number(before.instructionPointerReference),
    4, // move.l 8(a6),a0
  );
  assert.deepEqual(await editor.topAfter("stepBack", CPU, { granularity }), before);
});

check("it runs back to a breakpoint, and then to the start", [], async (editor) => {
  await editor.runTo(subject, "Count:");
  await editor.breakAt(subject, { line: subject.line("Divide:"), condition: "d2 == 4" });
  assert.equal((await editor.move("reverseContinue")).reason, "breakpoint");
  assert.equal(await editor.number("d2"), 4);
  assert.equal((await editor.topAfter("reverseContinue")).line, subject.line("Start::"));
});

check("the call stack comes in pieces", ["DelayedStackTraceLoading"], async (editor) => {
  await editor.runTo(calls, "Inner:\tmoveq");
  const { body } = await editor.stackTraceRequest({ threadId: CPU, startFrame: 1, levels: 2 });
  assert.deepEqual(
    body.stackFrames.map(({ line }) => line),
    [calls.line("bsr\tInner"), calls.line("bsr\tOuter")],
  );
  assert.equal(body.totalFrames, 4);
  await assert.rejects(editor.frames(4), /no thread 4/);
});

check("the copper steps through its source", [], async (editor) => {
  await editor.runTo(subject, "COP_MOVE bplcon0");
  const steps = [
    ["next", "COP_MOVE bplcon1"],
    ["stepIn", "COP_MOVE bplcon2"],
    ["stepBack", "COP_MOVE bplcon1"],
  ] as const;
  for (const [command, text] of steps)
    assert.equal((await editor.topAfter(command, COPPER)).line, subject.line(text));
  assert.equal((await editor.move("stepOut", COPPER)).threadId, COPPER);
  assert.equal(await editor.number("vpos"), 31);
});

check("the blitter steps by word, row and blit", [], async (editor) => {
  await editor.runTo(subject, "Frame:");
  const steps = [
    ["stepIn", /^1 of 24/],
    ["stepIn", /^2 of 24/],
    ["stepBack", /^1 of 24/],
    ["next", /^4 of 24/],
    ["next", /^8 of 24/],
    ["stepBack", /^4 of 24/],
    ["stepOut", /^idle/],
  ] as const;
  for (const [command, progress] of steps) {
    const frame = await editor.topAfter(command, BLITTER);
    assert.match(frame.name, progress);
    assert.equal(frame.line, subject.line("StartCopy:") + 1);
  }
  assert.equal(await editor.number("[Target+46].w"), 0x1018);
});
