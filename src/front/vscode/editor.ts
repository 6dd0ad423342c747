// What the extension's parts share.
import { join } from "node:path";
import * as vscode from "vscode";
import { forNotification, messageOf } from "./text.ts";

export const TYPE = "ocsemu";

export type Subscriptions = vscode.ExtensionContext["subscriptions"];

/** Folders in which neither programs nor tests are sought. */
export const UNSEARCHED = "**/{.git,node_modules}/**";

export const settings = (scope?: vscode.ConfigurationScope): vscode.WorkspaceConfiguration =>
  vscode.workspace.getConfiguration(TYPE, scope);

export function ocsemuPath(context: vscode.ExtensionContext): string {
  const name = process.platform === "win32" ? "ocsemu.exe" : "ocsemu";
  return settings().get<string>("path", "") || join(context.extensionPath, "bin", name);
}

export function complain(error: unknown): void {
  void vscode.window.showErrorMessage(forNotification(messageOf(error)));
}

export function command(name: string, act: () => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`${TYPE}.${name}`, () =>
    Promise.resolve().then(act).catch(complain),
  );
}

/** Lines count from 1 in ocsemu. The range is cut to the line when it is shown. */
export const wholeLine = (line: number): vscode.Range =>
  new vscode.Range(line - 1, 0, line - 1, 10_000);
