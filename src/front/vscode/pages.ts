// ocsemu's own pages, in tabs beside the editor: the inspector, and the report of a failed test.
import { join } from "node:path";
import * as vscode from "vscode";
import { command, complain, TYPE, type Subscriptions } from "./editor.ts";
import { pagesFrom } from "./process.ts";

interface Message {
  path?: unknown;
  line?: unknown;
  link?: unknown;
}

/** Each page that is shown replaces the last. */
function tab(title: string, onMessage: (message: Message) => void): (html: string) => void {
  let panel: vscode.WebviewPanel | undefined;
  return (html) => {
    if (!panel) {
      panel = vscode.window.createWebviewPanel(
        TYPE,
        title,
        { viewColumn: vscode.ViewColumn.Two, preserveFocus: true },
        { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] },
      );
      panel.webview.onDidReceiveMessage(onMessage);
      panel.onDidDispose(() => (panel = undefined));
    }
    panel.webview.html = ""; // or the same page would stay where the user had moved it
    panel.webview.html = html;
    panel.reveal(undefined, true);
  };
}

// ---- The inspector

function goToLine({ path, line }: Message): void {
  if (typeof path !== "string" || typeof line !== "number") return;
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  vscode.window
    .showTextDocument(vscode.Uri.file(path), { selection, viewColumn: vscode.ViewColumn.One })
    .then(undefined, complain);
}

const showInspector = tab("Inspector", goToLine);

async function inspect(): Promise<void> {
  const session = vscode.debug.activeDebugSession;
  if (session?.type !== TYPE) throw new Error("Start a program with F5 first.");
  const pages = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Making the inspector's page" },
    () =>
      pagesFrom((folder) =>
        session.customRequest("ocsemu/inspect", { path: join(folder, "a.html") }),
      ),
  );
  for (const page of pages.values()) showInspector(page);
}

// ---- The report

/** A tab cannot follow the report's links to the inspector by itself. */
const PASS_ON_LINKS = `<script>
  const editor = acquireVsCodeApi();
  for (const a of document.querySelectorAll("a[href$='.html']")) {
    const link = a.getAttribute("href");
    a.href = "#";
    a.onclick = () => editor.postMessage({ link });
  }
</script>`;

let report = new Map<string, string>();

const showIndex = tab("Failed pictures", ({ link }) => {
  const page = report.get(String(link));
  if (page) showInspector(page);
});

export function showReport(pages = report): void {
  const index = pages.get("index.html");
  if (!index) throw new Error("Run the test again to see its pictures.");
  report = pages;
  showIndex(index + PASS_ON_LINKS);
}

export const registerPages = (): Subscriptions => [
  command("inspect", inspect),
  command("showPictures", showReport),
];
