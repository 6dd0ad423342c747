// What `ocsemu test --json` prints, as docs/testing.md lists it.
import { run } from "./process.ts";

export interface Note {
  kind: "pass" | "remark" | "update" | "failure" | "error";
  text: string;
  actual: string | null;
}

export interface Result {
  type: "test";
  path: string;
  verdict: "passed" | "failed" | "failed as expected" | "error" | "not run";
  seconds: number;
  notes: Note[];
  log: string | null;
}

/** Other tools' files end in .test too. */
export const isOurTest = (text: string): boolean =>
  /^\s*(program\s*=|\[\s*(checkpoint|budget)\s)/im.test(text);

/** The result is what ocsemu said of the run as a whole. */
export function runTests(
  ocsemu: string,
  flags: string[],
  paths: string[],
  options: { cwd: string; signal?: AbortSignal },
  onResult: (result: Result) => void,
): Promise<string> {
  return run(ocsemu, ["test", "--json", ...flags, "--", ...paths], options, (line) => {
    const object = JSON.parse(line) as Result | { type: "summary" };
    if (object.type === "test") onResult(object);
  });
}
