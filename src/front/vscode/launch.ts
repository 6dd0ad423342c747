// F5: finds what to start, and starts the adapter.
import * as vscode from "vscode";
import { convert, withLaunch, type Launch, type TheirLaunch } from "./convert.ts";
import { command, complain, ocsemuPath, TYPE, UNSEARCHED, type Subscriptions } from "./editor.ts";
import { programsAmong } from "./programs.ts";

type Folder = vscode.WorkspaceFolder | undefined;

const PLAIN: Launch = { type: TYPE, request: "launch", name: "ocsemu" };

const launchesOf = (folder: Folder): TheirLaunch[] =>
  vscode.workspace.getConfiguration("launch", folder).get("configurations", []);

function provideDebugConfigurations(folder: Folder): Launch[] {
  const made = convert(launchesOf(folder));
  return made.length > 0 ? made : [PLAIN];
}

async function choose<T>(
  items: T[],
  label: (item: T) => string,
  title: string,
): Promise<T | undefined> {
  if (items.length === 1) return items[0];
  const picks = items.map((item) => ({ item, label: label(item) }));
  return (await vscode.window.showQuickPick(picks, { title }))?.item;
}

async function findProgram(folder: Folder): Promise<string | undefined> {
  const pattern = folder ? new vscode.RelativePattern(folder, "**") : "**";
  const files = await vscode.workspace.findFiles(pattern, UNSEARCHED);
  const programs = await programsAmong(files.map((file) => file.fsPath));
  if (programs.length > 0)
    return choose(programs, (path) => vscode.workspace.asRelativePath(path), "What to start");
  complain("This folder has no Amiga executable or disk. Build one, or name it in launch.json.");
  return undefined;
}

const provider: vscode.DebugConfigurationProvider = {
  provideDebugConfigurations,
  // With no launch.json, the launch comes empty.
  resolveDebugConfiguration: (_folder, launch) => ({ ...PLAIN, ...launch }),
  // By now the build task has run, and a `${...}` in a file's name stays as it is.
  async resolveDebugConfigurationWithSubstitutedVariables(folder, launch) {
    const program: unknown = launch.program ?? (await findProgram(folder));
    return program === undefined ? undefined : { ...launch, program };
  },
};

const nextChangeOfLaunches = (): Promise<void> =>
  new Promise((resolve) => {
    const listener = vscode.workspace.onDidChangeConfiguration((change) => {
      if (!change.affectsConfiguration("launch")) return;
      listener.dispose();
      resolve();
    });
  });

async function addLaunch(folder: vscode.WorkspaceFolder): Promise<void> {
  const made = convert(launchesOf(folder));
  if (made.length === 0)
    throw new Error("launch.json has no launch of another Amiga extension that names a program.");
  const launch = await choose(made, ({ name }) => name, "Which launch to add");
  if (!launch) return;
  const editor = await vscode.window.showTextDocument(
    vscode.Uri.joinPath(folder.uri, ".vscode", "launch.json"),
  );
  const { document } = editor;
  const all = new vscode.Range(0, 0, document.lineCount, 0);
  await editor.edit((edit) => edit.replace(all, withLaunch(document.getText(), launch)));
  const isKnown = nextChangeOfLaunches();
  await document.save();
  await isKnown;
  // F5 stays with their launch until the user has picked another, which no extension can do.
  await vscode.commands.executeCommand("workbench.action.quickOpen", `debug ${launch.name}`);
}

/** Once for each folder. */
async function offerLaunch(memory: vscode.Memento, folder: vscode.WorkspaceFolder): Promise<void> {
  const [launches, key] = [launchesOf(folder), `offered ${folder.uri.toString()}`];
  if (memory.get(key) || launches.some(({ type }) => type === TYPE)) return;
  if (convert(launches).length === 0) return;
  await memory.update(key, true);
  const question = "Add a launch for ocsemu, made from the one in launch.json?";
  if (await vscode.window.showInformationMessage(question, "Add")) await addLaunch(folder);
}

export function registerLaunch(context: vscode.ExtensionContext): Subscriptions {
  for (const folder of vscode.workspace.workspaceFolders ?? [])
    offerLaunch(context.workspaceState, folder).catch(complain);
  return [
    vscode.debug.registerDebugConfigurationProvider(TYPE, provider),
    vscode.debug.registerDebugConfigurationProvider(
      TYPE,
      { provideDebugConfigurations },
      vscode.DebugConfigurationProviderTriggerKind.Dynamic,
    ),
    vscode.debug.registerDebugAdapterDescriptorFactory(TYPE, {
      createDebugAdapterDescriptor: ({ workspaceFolder }) =>
        new vscode.DebugAdapterExecutable(ocsemuPath(context), ["dap"], {
          cwd: workspaceFolder?.uri.fsPath,
        }),
    }),
    command("addLaunch", async () => {
      const folders = [...(vscode.workspace.workspaceFolders ?? [])];
      const folder = await choose(folders, ({ name }) => name, "For which folder");
      if (folder) await addLaunch(folder);
    }),
  ];
}
