// Runs ocsemu, and collects what it writes.
import { spawn } from "node:child_process";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Hands over each line that it prints, as it comes. The result is its standard error. */
export function run(
  program: string,
  words: string[],
  options: { cwd: string; signal?: AbortSignal },
  onLine: (line: string) => void,
): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, words, { ...options, windowsHide: true });
    let complaint = "";
    createInterface(child.stdout).on("line", onLine);
    child.stderr.setEncoding("utf8").on("data", (text: string) => (complaint += text));
    child.on("error", reject).on("close", () => resolve(complaint.trim()));
  });
}

/** By name, the pages that `write` leaves in a new folder, which is then removed. */
export async function pagesFrom(
  write: (folder: string) => PromiseLike<unknown>,
): Promise<Map<string, string>> {
  const folder = await mkdtemp(join(tmpdir(), "ocsemu-"));
  try {
    await write(folder);
    const pages = new Map<string, string>();
    for (const name of await readdir(folder))
      pages.set(name, await readFile(join(folder, name), "utf8"));
    return pages;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
