import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import assert from "node:assert/strict";
import { ships, subject } from "./editor.ts";
import { check } from "./suite.ts";

check("C's variables open, in any frame", ["EvaluateForHovers"], async (editor) => {
  await editor.runTo(ships, "ship->at.x = (short)");
  const y = await editor.variable(await editor.reference("Locals", "ship", "at"), "y");
  assert.deepEqual([y.value, y.type], ["-2", "short int"]);
  assert.equal(await editor.evaluate(y.evaluateName ?? ""), "-2");
  const row = { variablesReference: await editor.reference("Globals", "grid", "[1]") };
  const { body } = await editor.variablesRequest({ ...row, filter: "indexed", start: 1, count: 1 });
  assert.match(body.variables.map(({ name, value }) => `${name} ${value}`).join(), /^\[1\] \S*5/);
  const [, caller] = await editor.frames();
  assert.equal(await editor.evaluate("steps", "hover", caller?.id), "12");
  await assert.rejects(editor.evaluate("step", "hover"), /step/);
  await editor.move("next");
  await assert.rejects(editor.variablesRequest(row), /not from this stop/);
});

check("variables, registers and their fields can be set", ["SetVariable"], async (editor) => {
  await editor.runTo(ships, "ship->at.x = (short)");
  const set = async (path: [string, ...string[]], name: string, value: string): Promise<string> => {
    const variablesReference = await editor.reference(...path);
    return (await editor.setVariableRequest({ variablesReference, name, value })).body.value;
  };
  assert.equal(await set(["Locals", "ship"], "tilt", "-7"), "-7");
  assert.equal(await editor.evaluate("ships[0].flags"), "5");
  assert.equal(await set(["Registers"], "D5", "10"), "$0000000A");
  await set(["Custom", "BPLCON0"], "BPU", "5");
  assert.equal((await editor.number("bplcon0")) >> 12, 5);
  await assert.rejects(set(["Locals"], "moved", "plenty"), /plenty/);
  await set(["Locals"], "moved", "100");
  await editor.move("next");
  assert.equal(await editor.evaluate("ships[0].at.x"), "100");
});

check("a watch on a label can be set", ["SetExpression"], async (editor) => {
  await editor.enter(subject);
  await editor.until("invalidated", () =>
    editor.ask("setExpression", { expression: "Counter", value: "$1234" }),
  );
  assert.match(await editor.evaluate("Counter", "hover"), /word there: \$1234/);
});

check("memory is read and written", ["ReadMemoryRequest", "WriteMemoryRequest"], async (editor) => {
  await editor.enter(subject);
  const { memoryReference } = (await editor.evaluateRequest({ expression: "Text" })).body;
  const read = (parameters: object): Promise<NonNullable<Dap.ReadMemoryResponse["body"]>> =>
    editor.ask<Dap.ReadMemoryResponse>("readMemory", { memoryReference, ...parameters });
  for (const text of ["o", "oo", "ood", "oodl"]) {
    await editor.ask("writeMemory", { memoryReference, offset: 1, data: btoa(text) });
    const expected = `n${text}${"needle".slice(1 + text.length)}`;
    assert.equal(atob((await read({ count: 6 })).data ?? ""), expected);
  }
  const end = await read({ memoryReference: "0xFFFFFE", count: 10 });
  assert.deepEqual([atob(end.data ?? "").length, end.unreadableBytes], [2, 8]);
  await assert.rejects(editor.ask("writeMemory", { memoryReference, data: "?" }), /base 64/);
  await assert.rejects(read({ memoryReference: "there", count: 1 }), /not an address/);
});

check("code is listed around any address", ["DisassembleRequest"], async (editor) => {
  await editor.runTo(subject, "Divide:");
  const list = async (memoryReference = "", offset = 0): Promise<Dap.DisassembledInstruction[]> => {
    const range = { instructionOffset: offset, instructionCount: 100 };
    const { body } = await editor.disassembleRequest({ memoryReference, ...range });
    assert.equal(body?.instructions.length, 100);
    return body.instructions;
  };
  const here = (await editor.top()).instructionPointerReference;
  const code = await list(here, -50);
  assert.deepEqual([code[50]?.address, code[50]?.line], [here, subject.line("Divide:")]);
  assert.equal(code[50]?.instruction, "divu.w  d1, d0");
  assert.equal(code[48]?.symbol, "Again");
  assert.equal((await list("0x0", -2))[1]?.presentationHint, "invalid");
  assert.equal((await list("0xFFFFFE"))[99]?.presentationHint, "invalid");
});

check("the console takes commands and expressions", ["CompletionsRequest"], async (editor) => {
  await editor.enter(subject);
  assert.equal(await editor.evaluate("16+1", "repl"), "$11 17");
  await editor.until("stopped", () => editor.evaluate("frame 3", "repl"));
  assert.match(await editor.evaluate("copper list", "repl"), /COLOR01 = \$00F0/);
  await editor.evaluate("break Count", "repl");
  await editor.until("stopped", () => editor.evaluate("continue", "repl"));
  assert.equal((await editor.top()).line, subject.line("Count:"));
  await assert.rejects(editor.evaluate("dance", "repl"), /'help'/);
  const complete = async (text: string): Promise<string[]> => {
    const { body } = await editor.completionsRequest({ text, column: text.length + 1 });
    return body.targets.map(({ label }) => label);
  };
  assert.deepEqual(await complete("copper li"), ["list"]);
  assert.deepEqual(await complete("break Wait"), ["Wait", "WaitLine"]);
});
