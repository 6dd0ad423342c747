// Each line's cost, beside it, as measured at the last stop.
import * as vscode from "vscode";
import { costText, type Profile } from "./adapter.ts";
import { command, settings, TYPE, type Subscriptions } from "./editor.ts";
import { widthOf } from "./text.ts";

/** In milliseconds, so that a run of steps never waits for a measurement. */
const REST = 300;
/** The costs stand under one another here, where the line leaves room. */
const COLUMN = 36;
const MOVES = ["continue", "reverseContinue", "next", "stepIn", "stepOut", "stepBack"];

/** By file, then by line from 0. */
const texts = new Map<string, Map<number, string>>();
/** Files whose lines are no longer the program's. */
const edited = new Set<string>();

function keep(profile: Profile): void {
  texts.clear();
  for (const cost of profile.lines) {
    if (!cost.path) continue;
    const file = vscode.Uri.file(cost.path).toString();
    const lines = texts.get(file) ?? new Map<number, string>();
    texts.set(file, lines.set(cost.line - 1, costText(profile, cost)));
  }
}

function decorationsOf({ document, options }: vscode.TextEditor): vscode.DecorationOptions[] {
  const file = document.uri.toString();
  if (!settings().get("showCosts") || document.isDirty || edited.has(file)) return [];
  return [...(texts.get(file) ?? [])]
    .filter(([line]) => line >= 0 && line < document.lineCount)
    .map(([line, contentText]) => {
      const { text, range } = document.lineAt(line);
      const margin = `0 0 0 ${Math.max(2, COLUMN - widthOf(text, Number(options.tabSize)))}ch`;
      const after = { contentText, margin };
      return { range: range.with(range.end), renderOptions: { after } };
    });
}

export function registerCosts(): Subscriptions {
  const style = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("editorCodeLens.foreground") },
  });
  let stopped: vscode.DebugSession | undefined;
  let timer: NodeJS.Timeout | undefined;

  function draw(): void {
    for (const editor of vscode.window.visibleTextEditors)
      editor.setDecorations(style, decorationsOf(editor));
  }

  function forget(): void {
    stopped = undefined;
    texts.clear();
    edited.clear();
    draw();
  }

  function measure(): void {
    if (!stopped || !settings().get("showCosts")) return;
    stopped.customRequest("ocsemu/profile").then(
      (profile: Profile) => {
        keep(profile);
        draw();
      },
      () => undefined, // nothing has run yet, or the session is over
    );
  }

  return [
    style,
    vscode.debug.registerDebugAdapterTrackerFactory(TYPE, {
      createDebugAdapterTracker: (session) => ({
        onWillReceiveMessage({ command = "" }: { command?: string }): void {
          if (command === "launch" || command === "restart") forget();
          else if (MOVES.includes(command)) stopped = undefined;
        },
        onDidSendMessage({ event }: { event?: string }): void {
          if (event === "continued") stopped = undefined;
          if (event !== "stopped") return;
          stopped = session;
          clearTimeout(timer);
          timer = setTimeout(measure, REST);
        },
        onWillStopSession: forget,
      }),
    }),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    vscode.window.onDidChangeTextEditorOptions(draw),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const file = document.uri.toString();
      if (contentChanges.length === 0 || edited.has(file)) return;
      edited.add(file);
      draw();
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (!change.affectsConfiguration(`${TYPE}.showCosts`)) return;
      draw();
      measure();
    }),
    command("toggleCosts", () =>
      settings().update("showCosts", !settings().get("showCosts"), true),
    ),
  ];
}
