import assert from "node:assert/strict";
import { type Editor, spell, subject } from "./editor.ts";
import { check } from "./suite.ts";

const framed = (text: string): string =>
  `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;

/** All that the adapter says to the bytes, up to its answer to a good request after them. */
async function answerTo(editor: Editor, bytes: string): Promise<string> {
  let said = "";
  const listen = (data: Buffer): string => (said += data.toString());
  editor.process.stdout.prependListener("data", listen);
  editor.process.stdin.write(bytes);
  await editor.threadsRequest();
  editor.process.stdout.off("data", listen);
  return said;
}

check("a malformed message gets an error, and the next an answer", [], async (editor) => {
  await editor.enter(subject);
  const messages: [string, RegExp][] = [
    [framed('{"seq":900,"type":'), /"request_seq":900.*not JSON/],
    [framed("[]"), /not a JSON object/],
    [framed(""), /not JSON/],
    [framed("[".repeat(100_000)), /not JSON/],
    [framed('{"seq":901,"type":"request"}'), /command.* is missing/],
    [framed('{"seq":902,"type":"request","command":"dance"}'), /unknown request/],
    ["Content-Length: many\r\n\r\n", /Content-Length: .*many/],
    ["Content-Length: 99999999999\r\n\r\n", /Content-Length: /],
    ["Content-Type: text\r\n\r\n", /no Content-Length/],
    ['{"seq":1}\n', /expected a Content-Length/],
  ];
  for (const [bytes, cause] of messages) assert.match(await answerTo(editor, bytes), cause);
  await assert.rejects(editor.ask("next", { threadId: "one" }), /"threadId" must be a whole/);
  await assert.rejects(editor.ask("setBreakpoints", { source: {} }), /no "path"/);
});

check("a stream that ends inside a message is an error", [], async (editor) => {
  await editor.load(subject);
  await editor.configurationDoneRequest();
  editor.process.stdin.end(framed("{}").slice(0, -1));
  assert.equal((await editor.exit)[0], 2);
});

check("it ends when the editor has gone", [], async (editor) => {
  await editor.load(subject);
  await editor.configurationDoneRequest();
  editor.process.stdin.end();
  assert.equal((await editor.exit)[0], 0);
});

check("lines may count from 0", [], async (editor) => {
  await editor.initializeRequest({ adapterID: "ocsemu", linesStartAt1: false });
  await editor.ask("launch", { program: spell(subject.file), window: false });
  const line = subject.line("Divide:") - 1;
  await editor.breakAt(subject, { line });
  const frame = await editor.topAfter("configurationDone");
  assert.deepEqual([frame.name, frame.line], ["Divide", line]);
});
