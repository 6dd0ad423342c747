// The .test files in the test view.
import { readFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { complain, ocsemuPath, settings, TYPE, UNSEARCHED, type Subscriptions } from "./editor.ts";
import { showReport } from "./pages.ts";
import { pagesFrom } from "./process.ts";
import { isOurTest, runTests, type Note, type Result } from "./results.ts";
import { forTerminal, messageOf } from "./text.ts";

const PATTERN = "**/*.test";

async function discover(controller: vscode.TestController, file: vscode.Uri): Promise<void> {
  const path = file.fsPath;
  if (!isOurTest(await readFile(path, "utf8").catch(() => ""))) {
    controller.items.delete(path);
  } else if (!controller.items.get(path)) {
    const item = controller.createTestItem(path, basename(path, ".test"), file);
    item.description = vscode.workspace.asRelativePath(file);
    item.range = new vscode.Range(0, 0, 0, 0);
    controller.items.add(item);
  }
}

async function discoverAll(controller: vscode.TestController): Promise<void> {
  const files = await vscode.workspace.findFiles(PATTERN, UNSEARCHED);
  const known = [...controller.items].map(([path]) => vscode.Uri.file(path));
  for (const file of [...known, ...files]) await discover(controller, file);
}

async function build(folder: vscode.WorkspaceFolder): Promise<void> {
  const label = settings(folder).get<string>("preTestTask", "");
  if (!label) return;
  const tasks = await vscode.tasks.fetchTasks();
  const task = tasks.find(({ name, scope }) => name === label && scope === folder);
  if (!task) throw new Error(`ocsemu.preTestTask is "${label}", and no task has that label.`);
  const execution = await vscode.tasks.executeTask(task);
  let failed = false;
  const listeners: vscode.Disposable[] = [];
  await new Promise<void>((resolve) => {
    listeners.push(
      vscode.tasks.onDidEndTaskProcess((end) => {
        if (end.execution === execution) failed = end.exitCode !== 0;
      }),
      vscode.tasks.onDidEndTask((end) => {
        if (end.execution === execution) resolve();
      }),
    );
  });
  vscode.Disposable.from(...listeners).dispose();
  if (failed as boolean) throw new Error(`The task "${label}" failed.`);
}

function messageFor(note: Note): vscode.TestMessage {
  const message = new vscode.TestMessage(note.text);
  if (note.actual) message.contextValue = "ocsemu.pictures";
  return message;
}

function record(run: vscode.TestRun, item: vscode.TestItem, result: Result): void {
  const { verdict, notes } = result;
  const lines = [`${verdict}: ${item.label}`, ...notes.map(({ text }) => text), result.log ?? ""];
  run.appendOutput(forTerminal(`${lines.join("\n")}\n`), undefined, item);
  const faults = notes.filter(({ kind }) => kind === "failure" || kind === "error").map(messageFor);
  const time = 1000 * result.seconds;
  if (verdict === "passed" || verdict === "failed as expected") run.passed(item, time);
  else if (verdict === "failed") run.failed(item, faults, time);
  else if (verdict === "error") run.errored(item, faults, time);
  else run.skipped(item);
}

interface Job {
  ocsemu: string;
  flags: string[];
  run: vscode.TestRun;
  signal: AbortSignal;
  /** By path. Each leaves as its result comes. */
  waiting: Map<string, vscode.TestItem>;
}

async function runWaiting({ ocsemu, flags, run, signal, waiting }: Job): Promise<void> {
  const paths = [...waiting.keys()];
  const folders = paths.map((path) => vscode.workspace.getWorkspaceFolder(vscode.Uri.file(path)));
  for (const folder of new Set(folders)) if (folder) await build(folder);

  const notes: Note[] = [];
  const onResult = (result: Result): void => {
    const path = vscode.Uri.file(result.path).fsPath;
    const item = waiting.get(path);
    if (item) record(run, item, result);
    if (result.verdict === "failed") notes.push(...result.notes);
    waiting.delete(path);
  };
  const options = { cwd: dirname(paths[0] ?? "."), signal };
  const pages = await pagesFrom(async (folder) => {
    const said = await runTests(ocsemu, [...flags, "--report", folder], paths, options, onResult);
    if (waiting.size > 0) throw new Error(said || "ocsemu ended without a result.");
  });
  if (notes.some(({ actual }) => actual)) showReport(pages);
}

function addProfile(
  context: vscode.ExtensionContext,
  controller: vscode.TestController,
  label: string,
  flags: string[],
): void {
  const handler = async (
    request: vscode.TestRunRequest,
    token: vscode.CancellationToken,
  ): Promise<void> => {
    const asked = request.include ?? [...controller.items].map(([, item]) => item);
    const items = asked.filter((item) => !request.exclude?.includes(item));
    const waiting = new Map(items.map((item) => [item.id, item]));
    const run = controller.createTestRun(request);
    const stopper = new AbortController();
    const { signal } = stopper;
    token.onCancellationRequested(() => stopper.abort());
    for (const item of items) run.started(item);
    try {
      if (items.length > 0)
        await runWaiting({ ocsemu: ocsemuPath(context), flags, run, signal, waiting });
    } catch (error) {
      for (const item of waiting.values())
        if (signal.aborted) run.skipped(item);
        else run.errored(item, new vscode.TestMessage(messageOf(error)));
    }
    run.end();
  };
  controller.createRunProfile(label, vscode.TestRunProfileKind.Run, handler, flags.length === 0);
}

export function registerTesting(context: vscode.ExtensionContext): Subscriptions {
  const controller = vscode.tests.createTestController(TYPE, "ocsemu");
  addProfile(context, controller, "Run", []);
  addProfile(context, controller, "Update the goldens", ["--update"]);
  controller.refreshHandler = () => discoverAll(controller);
  discoverAll(controller).catch(complain);

  const watcher = vscode.workspace.createFileSystemWatcher(PATTERN);
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete])
    event((file) => discover(controller, file));
  return [controller, watcher];
}
