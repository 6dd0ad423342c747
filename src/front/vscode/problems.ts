// The findings of the last run, as problems on their lines.
import { resolve } from "node:path";
import * as vscode from "vscode";
import type { Finding, Place } from "./adapter.ts";
import { TYPE, wholeLine, type Subscriptions } from "./editor.ts";

const locate = ({ path, line }: Place): vscode.Location | undefined =>
  path && line ? new vscode.Location(vscode.Uri.file(path), wholeLine(line)) : undefined;

/** One without a line goes to its nearest caller that has one, or else to the program's file. */
function problemOf(finding: Finding, program: vscode.Uri): [vscode.Uri, vscode.Diagnostic[]] {
  const callers = finding.callers.flatMap((caller) => locate(caller) ?? []);
  const own = locate(finding);
  const { uri, range } = own ?? callers[0] ?? new vscode.Location(program, wholeLine(1));
  const what = own ? finding.what : `${finding.at}: ${finding.what}`;
  const message = [what, finding.consequence, finding.remedy].join("\n");
  const problem = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning);
  problem.source = TYPE;
  problem.code = finding.name;
  problem.relatedInformation = callers.map(
    (caller) => new vscode.DiagnosticRelatedInformation(caller, "Called from here"),
  );
  return [uri, [problem]];
}

function programOf({ configuration, workspaceFolder }: vscode.DebugSession): vscode.Uri {
  const steps = [workspaceFolder?.uri.fsPath, configuration.cwd, [configuration.program].flat()[0]];
  return vscode.Uri.file(resolve(...steps.filter((step) => typeof step === "string")));
}

export function registerProblems(): Subscriptions {
  const problems = vscode.languages.createDiagnosticCollection(TYPE);
  return [
    problems,
    vscode.debug.registerDebugAdapterTrackerFactory(TYPE, {
      createDebugAdapterTracker: (session) => ({
        onWillReceiveMessage({ command }: { command?: string }): void {
          if (command === "launch" || command === "restart") problems.clear();
        },
        onDidSendMessage({ event, body }: { event?: string; body: { findings: Finding[] } }): void {
          if (event !== "ocsemu/findings") return;
          problems.clear();
          problems.set(body.findings.map((finding) => problemOf(finding, programOf(session))));
        },
      }),
    }),
  ];
}
