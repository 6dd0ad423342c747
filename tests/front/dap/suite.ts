// Gives each test an adapter of its own, and keeps track of the capabilities that are tried.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Editor } from "./editor.ts";

export const tried = new Set<string>();

/** The body gets an empty folder with an awkward name. Capabilities lack their "supports". */
export function check(
  name: string,
  capabilities: string[],
  body: (editor: Editor, folder: string) => Promise<void>,
): void {
  for (const capability of capabilities) tried.add(`supports${capability}`);
  void test(name, { timeout: 120_000 }, async (context) => {
    const editor = new Editor();
    const folder = mkdtempSync(join(tmpdir(), "Blå bär 日本 "));
    context.after(() => {
      editor.process.kill();
      rmSync(folder, { recursive: true });
    });
    await body(editor, folder);
    if (editor.process.exitCode === null) await editor.close();
  });
}
