// The VS Code extension. It starts ocsemu and shows what that says; docs/editor.md describes it.
import type * as vscode from "vscode";
import { registerCosts } from "./costs.ts";
import { registerLaunch } from "./launch.ts";
import { registerPages } from "./pages.ts";
import { registerProblems } from "./problems.ts";
import { registerTesting } from "./testing.ts";

export function activate(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    ...registerLaunch(context),
    ...registerTesting(context),
    ...registerProblems(),
    ...registerCosts(),
    ...registerPages(),
  );
}
