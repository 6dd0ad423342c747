// Makes the page from page/ and from what Emscripten has linked:
//
//     node bundle.js emulator.js emulator.wasm demo.adf inspector.html
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [loader = "", wasm = "", demo = "", output = ""] = process.argv.slice(2);

/** @type {(name: string) => string} */
const pathOf = (name) => fileURLToPath(new URL(`page/${name}`, import.meta.url));

/** @type {(name: string) => string} */
const compile = (name) =>
  buildSync({
    entryPoints: [pathOf(name)],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
  }).outputFiles[0]?.text ?? "";

/** @type {(id: string, bytes: Buffer | string) => string} */
const packed = (id, bytes) =>
  `<script type="text/plain" id="${id}">${gzipSync(bytes, { level: 9 }).toString("base64")}</script>\n`;

/** @type {(name: string) => string} */
const licence = (name) =>
  readFileSync(new URL(`node_modules/${name}/LICENSE`, import.meta.url), "utf8");

const scripts =
  packed("emulator", readFileSync(wasm)) +
  packed("worker", `${readFileSync(loader, "utf8")}\n${compile("worker.ts")}`) +
  `<!-- Preact and its signals:\n${licence("preact")}\n${licence("@preact/signals")}-->\n` +
  `<script>${compile("main.tsx")}</script>`;

writeFileSync(
  output,
  readFileSync(pathOf("index.html"), "utf8")
    .replace("<!-- style -->", () => `<style>${compile("style.css")}</style>`)
    .replace("<!-- run -->", (marker) => marker + packed("demo", readFileSync(demo)))
    .replace("<!-- scripts -->", () => scripts),
);
