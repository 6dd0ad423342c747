// What F5 can start when no launch names a program.
import { open, stat } from "node:fs/promises";

const HUNK_HEADER = 0x3f3;

async function isExecutable(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0);
    return buffer.readUInt32BE() === HUNK_HEADER;
  } finally {
    await file.close();
  }
}

/** The executables and disks among these files, newest first. */
export async function programsAmong(paths: string[]): Promise<string[]> {
  const found: { path: string; time: number }[] = [];
  for (const path of paths) {
    try {
      const facts = await stat(path);
      if (facts.isFile() && (/\.adf$/i.test(path) || (await isExecutable(path))))
        found.push({ path, time: facts.mtimeMs });
    } catch {
      // What cannot be read cannot be started.
    }
  }
  return found.sort((a, b) => b.time - a.time).map(({ path }) => path);
}
