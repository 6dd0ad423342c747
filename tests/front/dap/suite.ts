// Gives each test an adapter of its own, and keeps track of the capabilities that are tried.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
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
    // A body that waits for the end has its turn first.
    const death = editor.exit
      .then((status) => setImmediate(status))
      .then((status) => assert.fail(`the adapter ended with ${status.join()}: ${editor.errors}`));
    await Promise.race([body(editor, folder), death]);
    if (editor.process.exitCode === null) await editor.close();
  });
}
