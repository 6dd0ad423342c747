// VS Code reads markup in some of what it is given. These keep a user's or a guest's text as text.

/** A notification makes a link, even to a command, of `[label](target)`. */
export const forNotification = (text: string): string => text.replaceAll("](", "]\u200b(");

/** The output of a test run is a terminal. */
export const forTerminal = (text: string): string =>
  text
    .split(/\r?\n/)
    .map((line) => line.replace(/(?!\t)\p{Cc}/gu, "\ufffd"))
    .join("\r\n");

/** How many columns an editor's line takes. */
export const widthOf = (line: string, tabSize: number): number =>
  line
    .split("\t")
    .reduce((column, part, i) => (i ? column + tabSize - (column % tabSize) : 0) + part.length, 0);

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
