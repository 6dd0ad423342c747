// An editor, as far as the adapter can tell. With $OCSEMU_EXE it drives that program under wine,
// and spells its paths as Windows does.
import { DebugClient } from "@vscode/debugadapter-testsupport";
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export const CPU = 1;
export const COPPER = 2;
export const BLITTER = 3;

const exe = process.env.OCSEMU_EXE;

/** As VS Code has them: on Windows with a small drive letter and backslashes. */
export const spell = (path: string): string =>
  exe ? `z:${resolve(path).replaceAll("/", "\\")}` : resolve(path);

export function assertSameFile(told: string | undefined, path: string): void {
  assert.equal(told?.replaceAll("\\", "/").replace(/^z:/i, ""), resolve(path));
}

export class Program {
  readonly file: string;
  readonly source: string;

  constructor(file: string, source: string) {
    this.file = file;
    this.source = source;
  }

  /** The first line that holds the text. */
  line(text: string): number {
    const lines = readFileSync(this.source, "utf8").split("\n");
    const index = lines.findIndex((line) => line.includes(text));
    assert.ok(index >= 0, `${this.source} lacks ${text}`);
    return index + 1;
  }
}

const debugged = (file: string, source: string): Program =>
  new Program(`build/tests/debug/${file}.exe`, `tests/debug/${source}`);

export const subject = debugged("subject", "subject.s");
export const calls = debugged("calls", "calls.s");
export const ships = debugged("symbols/ships-plain", "symbols/guest/ships.c");

export type Stop = Dap.StoppedEvent["body"];
export type Frame = Dap.StackFrame;

export class Editor extends DebugClient {
  readonly process = spawn(exe ? "wine" : "build/ocsemu", exe ? [exe, "dap"] : ["dap"], {
    env: { ...process.env, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" },
  });
  readonly exit = once(this.process, "exit") as Promise<[number | null]>;
  output = "";
  errors = "";

  constructor() {
    super("", "", "ocsemu");
    this.connect(this.process.stdout, this.process.stdin);
    this.process.stderr.on("data", (data: Buffer) => (this.errors += data.toString()));
    this.on("output", (event: Dap.OutputEvent) => (this.output += event.body.output));
  }

  async ask<Response extends Dap.Response>(
    command: string,
    parameters?: object,
  ): Promise<NonNullable<Response["body"]>> {
    const response = (await this.customRequest(command, parameters)) as { body: object };
    return response.body;
  }

  /** The body of the first such event from the action on. */
  async until<Event extends Dap.Event>(
    name: string,
    action: () => Promise<unknown>,
  ): Promise<NonNullable<Event["body"]>> {
    const [[event]] = await Promise.all([
      once(this, name) as Promise<[{ body: object }]>,
      action(),
    ]);
    return event.body;
  }

  /** Loads the program, which then waits for `move("configurationDone")`. */
  async load(program: Program, settings: object = {}): Promise<void> {
    const client = { adapterID: "ocsemu", supportsInvalidatedEvent: true };
    await this.until("initialized", () => this.initializeRequest(client));
    await this.ask("launch", { program: spell(program.file), window: false, ...settings });
  }

  async enter(program: Program, settings: object = {}): Promise<void> {
    await this.load(program, { stopOnEntry: true, ...settings });
    await this.move("configurationDone");
  }

  /** Leaves no breakpoint. */
  async runTo(program: Program, text: string, settings: object = {}): Promise<void> {
    await this.load(program, settings);
    const [breakpoint] = await this.breakAt(program, { line: program.line(text) });
    assert.notEqual(breakpoint?.reason, "failed", breakpoint?.message);
    await this.move("configurationDone");
    await this.breakAt(program);
  }

  async breakAt(
    program: Program,
    ...breakpoints: Dap.SourceBreakpoint[]
  ): Promise<Dap.Breakpoint[]> {
    const source = { path: spell(program.source) };
    return (await this.setBreakpointsRequest({ source, breakpoints })).body.breakpoints;
  }

  move(command: string, threadId = CPU, more: object = {}): Promise<Stop> {
    return this.until<Dap.StoppedEvent>("stopped", () => this.ask(command, { threadId, ...more }));
  }

  async frames(threadId = CPU): Promise<Frame[]> {
    return (await this.stackTraceRequest({ threadId })).body.stackFrames;
  }

  async top(threadId = CPU): Promise<Frame> {
    const [frame] = await this.frames(threadId);
    assert.ok(frame);
    return frame;
  }

  async topAfter(command: string, threadId = CPU, more: object = {}): Promise<Frame> {
    await this.move(command, threadId, more);
    return this.top(threadId);
  }

  async evaluate(expression: string, context = "watch", frameId?: number): Promise<string> {
    return (await this.evaluateRequest({ expression, context, frameId })).body.result;
  }

  async number(expression: string): Promise<number> {
    return parseInt((await this.evaluate(`(${expression})+0`)).replace("$", "0x"));
  }

  /** The reference of a scope of the innermost frame, or of what the further names lead to. */
  async reference(scope: string, ...names: string[]): Promise<number> {
    const { scopes } = (await this.scopesRequest({ frameId: (await this.top()).id })).body;
    let reference = scopes.find(({ name }) => name === scope)?.variablesReference ?? 0;
    for (const name of names) reference = (await this.variable(reference, name)).variablesReference;
    return reference;
  }

  async variable(variablesReference: number, wanted: string): Promise<Dap.Variable> {
    const { variables } = (await this.variablesRequest({ variablesReference })).body;
    const variable = variables.find(({ name }) => name === wanted);
    assert.ok(variable, `no ${wanted} among ${variables.map(({ name }) => name).join()}`);
    return variable;
  }

  async close(): Promise<void> {
    await this.disconnectRequest();
    assert.deepEqual([(await this.exit)[0], this.errors], [0, ""]);
  }
}
