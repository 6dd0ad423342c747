import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  assertSameFile,
  BLITTER,
  calls,
  COPPER,
  CPU,
  type Editor,
  Program,
  ships,
  spell,
  subject,
} from "./editor.ts";
import { check } from "./suite.ts";

const divide = subject.line("Divide:");

check("a breakpoint moves on to code, or says why it has none", [], async (editor, folder) => {
  await editor.load(subject);
  const [label, beyond] = await editor.breakAt(
    subject,
    { line: subject.line("CallCopy:") },
    { line: 9999 },
  );
  assert.deepEqual([label?.verified, label?.line], [true, subject.line("CallCopy:") + 1]);
  assert.deepEqual([beyond?.verified, beyond?.line], [false, 9999]);
  const namesake = new Program("", join(folder, "subject.s"));
  writeFileSync(namesake.source, "\tnop\n".repeat(100));
  assert.match((await editor.breakAt(namesake, { line: 14 }))[0]?.message ?? "", /built from/);
  assert.match((await editor.breakAt(calls, { line: 7 }))[0]?.message ?? "", /no lines of calls/);
  assert.deepEqual((await editor.move("configurationDone")).hitBreakpointIds, [label?.id]);
});

check("one set before the launch stops on the first instruction", [], async (editor) => {
  const line = subject.line("Start::");
  assert.equal((await editor.breakAt(subject, { line }))[0]?.verified, false);
  const told = await editor.until<Dap.BreakpointEvent>("breakpoint", () => editor.load(subject));
  assert.equal(told.breakpoint.verified, true);
  assert.equal((await editor.topAfter("configurationDone")).line, line);
});

check("a condition's numbers are decimal", ["ConditionalBreakpoints"], async (editor) => {
  await editor.load(subject);
  const [bad] = await editor.breakAt(subject, { line: divide, condition: "d2 == nonsense" });
  assert.match(bad?.message ?? "", /nonsense/);
  await editor.breakAt(subject, { line: divide, condition: "d2 == 10 && d7 == $2" });
  await editor.move("configurationDone");
  assert.deepEqual([await editor.number("d2"), await editor.number("d7")], [10, 2]);
});

check("hits are counted while others come", ["HitConditionalBreakpoints"], async (editor) => {
  await editor.load(subject);
  const [bad] = await editor.breakAt(subject, { line: divide, hitCondition: "often" });
  assert.match(bad?.message ?? "", /a hit count is/);
  const third = { line: divide, hitCondition: "> 2" };
  await editor.breakAt(subject, third, { line: divide + 1 });
  await editor.move("configurationDone");
  await editor.breakAt(subject, third);
  await editor.move("continue");
  assert.equal(await editor.number("d2"), 13);
});

check("a log point prints and goes on", ["LogPoints"], async (editor) => {
  await editor.load(subject, { check: false });
  const count = subject.line("Count:");
  await editor.breakAt(
    subject,
    { line: count, logMessage: "größe {d7 + 10}" },
    { line: count + 1, condition: "d7 == 2" },
  );
  await editor.move("configurationDone");
  assert.equal(editor.output, "größe $B\ngröße $C\n");
});

check("a line of a copper list stops the copper", [], async (editor) => {
  await editor.load(subject);
  await editor.breakAt(subject, { line: subject.line("SetGreen:") + 1 });
  assert.equal((await editor.move("configurationDone")).threadId, COPPER);
  assert.match((await editor.top(COPPER)).name, /COLOR01 = \$00F0/);
  assert.equal(await editor.number("vpos"), 0x80);
});

check("it stops in a function", ["FunctionBreakpoints"], async (editor) => {
  await editor.load(ships);
  const { body } = await editor.setFunctionBreakpointsRequest({
    breakpoints: [{ name: "move", condition: "by == 11" }, { name: "sink" }],
  });
  assert.deepEqual(
    body.breakpoints.map(({ verified }) => verified),
    [true, false],
  );
  assert.equal((await editor.move("configurationDone")).reason, "function breakpoint");
  assert.equal(await editor.evaluate("by"), "11");
});

check("it stops at an instruction", ["InstructionBreakpoints"], async (editor) => {
  await editor.enter(subject);
  const again = await editor.number("Again");
  await editor.ask("setInstructionBreakpoints", {
    breakpoints: [{ instructionReference: `0x${again.toString(16)}`, offset: 10 }],
  });
  assert.equal((await editor.move("continue")).reason, "instruction breakpoint");
  assert.equal((await editor.top()).line, divide);
});

async function watch(
  editor: Editor,
  what: Dap.DataBreakpointInfoArguments,
  accessType: Dap.DataBreakpointAccessType = "write",
): Promise<void> {
  const { dataId } = (await editor.dataBreakpointInfoRequest(what)).body;
  assert.ok(dataId);
  await editor.setDataBreakpointsRequest({ breakpoints: [{ dataId, accessType }] });
}

check("a data breakpoint says who wrote", ["DataBreakpoints"], async (editor) => {
  await editor.runTo(subject, "Frame:");
  await watch(editor, { name: "Target" });
  const blit = await editor.move("continue");
  assert.deepEqual([blit.reason, blit.threadId], ["data breakpoint", BLITTER]);
  assert.match(blit.text ?? "", /blitter \(channel D, started by .*StartCopy.*wrote \$1001/);
  await watch(editor, { name: "Counter", variablesReference: await editor.reference("Globals") });
  assert.match((await editor.move("continue")).text ?? "", /Count .*wrote \$0001/);
  await watch(editor, { name: "COLOR01", variablesReference: await editor.reference("Colours") });
  assert.equal((await editor.move("continue")).threadId, COPPER);
  const register = { name: "D0", variablesReference: await editor.reference("Registers") };
  assert.equal((await editor.dataBreakpointInfoRequest(register)).body.dataId, null);
});

check("a data breakpoint covers a range", ["DataBreakpointBytes"], async (editor) => {
  await editor.enter(subject);
  const name = String((await editor.number("Source")) + 20);
  await watch(editor, { name, asAddress: true, bytes: 4 }, "read");
  const values = new Set<string | undefined>();
  for (let read = 0; read < 6; read++)
    values.add(/read (\S+)/.exec((await editor.move("continue")).text ?? "")?.[1]);
  assert.deepEqual([...values], ["$100B", "$100C"]);
});

check("a crash stops at its instruction", ["ExceptionInfoRequest"], async (editor) => {
  await editor.load(calls);
  assert.equal((await editor.move("configurationDone")).reason, "exception");
  assert.equal((await editor.top()).line, calls.line("Fault:"));
  const { body } = await editor.exceptionInfoRequest({ threadId: CPU });
  assert.match(body.description ?? "", /address error/);
  assert.equal((await editor.topAfter("stepBack")).line, calls.line("Fault:") - 1);
  await editor.setExceptionBreakpointsRequest({ filters: ["fault"] });
  await editor.move("continue");
  const fault = await editor.exceptionInfoRequest({ threadId: CPU });
  assert.equal(fault.body.exceptionId, "address error");
  await editor.until("terminated", () => editor.ask("continue"));
});

check("a filter takes a condition", ["ExceptionFilterOptions"], async (editor) => {
  await editor.load(subject);
  const filterOptions = [{ filterId: "blit", condition: "d7 == 3" }];
  await editor.setExceptionBreakpointsRequest({ filters: [], filterOptions });
  assert.equal((await editor.move("configurationDone")).threadId, BLITTER);
  assert.equal(await editor.number("d7"), 3);
});

check("a finding stops, and counts once however often its time is run", [], async (editor) => {
  await editor.load(subject);
  await editor.setExceptionBreakpointsRequest({ filters: ["finding"] });
  assert.equal((await editor.move("configurationDone")).reason, "exception");
  const { body } = await editor.exceptionInfoRequest({ threadId: CPU });
  assert.equal(body.exceptionId, "write-only-read");
  const list = async (): Promise<{ what: string; path: string; line: number }[]> =>
    ((await editor.ask("ocsemu/findings")) as { findings: [] }).findings;
  const first = await list();
  assert.equal(first[0]?.line, subject.line("clr.l\tbltcmod"));
  assert.match(first[0].what, /CLR first reads BLTCMOD/);
  assertSameFile(first[0].path, subject.source);
  await editor.move("reverseContinue");
  await editor.move("continue");
  assert.deepEqual(await list(), first);
});

check("a trackmo's breakpoint waits for its part", [], async (editor) => {
  const demo = new Program("build/effects/trackmo.adf", "effects/trackmo/card.i");
  await editor.load(demo, { symbols: [spell("build/effects/opening-part.elf")] });
  const line = demo.line("Effect_Precalc::") + 1;
  const [pending] = await editor.breakAt(demo, { line });
  assert.deepEqual([pending?.verified, pending?.reason], [false, "pending"]);
  const { breakpoint } = await editor.until<Dap.BreakpointEvent>("breakpoint", () =>
    editor.move("configurationDone"),
  );
  assert.deepEqual([breakpoint.id, breakpoint.verified], [pending?.id, true]);
  assert.equal((await editor.top()).line, line);
});
