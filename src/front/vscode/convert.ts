// Makes launches for ocsemu from those of the other Amiga extensions.
import { applyEdits, modify } from "jsonc-parser";

export interface Launch extends Record<string, unknown> {
  type: string;
  request: string;
  name: string;
}

/** The keys of theirs that matter here. */
export interface TheirLaunch extends Launch {
  program?: string;
  preLaunchTask?: string;
  stopOnEntry?: boolean;
  // amiga
  config?: string;
  chipmem?: string;
  slowmem?: string;
  fastmem?: string;
  ntsc?: boolean;
  // amiga-assembly, and its older types
  emulatorArgs?: string[];
  options?: string[];
  sourceFileMap?: Record<string, string>;
  rootSourceFileMap?: Record<string, string>;
  // puae
  debugProgram?: string;
  emulatorOptions?: Record<string, string | number | boolean>;
}

/** `model` is the Amiga that their launch asks for. */
interface Keys extends Record<string, unknown> {
  model?: string;
}

const size = (count: string | undefined, kilobytes: number): string | undefined =>
  count === undefined ? undefined : `${Number(count) * kilobytes}K`;

/** FS-UAE's and WinUAE's settings have no name in common. */
function fromUae(settings: Record<string, string | undefined>): Keys {
  return {
    model: settings.amiga_model ?? settings.quickstart,
    chip: size(settings.chip_memory, 1) ?? size(settings.chipmem_size, 512),
    slow: size(settings.slow_memory, 1) ?? size(settings.bogomem_size, 256),
    fast: size(settings.fast_memory, 1) ?? size(settings.fastmem_size, 1024),
    agnus: ["ecs", "ecs_agnus"].includes(settings.chipset ?? "") ? "ecs" : undefined,
    ntsc: settings.ntsc_mode === "1" || settings.ntsc === "true" || undefined,
  };
}

function fromAmiga(theirs: TheirLaunch): Keys {
  return {
    model: theirs.config,
    program: `${theirs.program ?? ""}.exe`,
    chip: theirs.chipmem?.toUpperCase(),
    slow: theirs.slowmem?.toUpperCase(),
    fast: theirs.fastmem?.toUpperCase(),
    agnus: "ecs", // as its A500 has
    ntsc: theirs.ntsc,
  };
}

function fromAmigaAssembly(theirs: TheirLaunch): Keys {
  const settings = (theirs.emulatorArgs ?? theirs.options ?? []).map((word): [string, string] => {
    const [name = "", value = ""] = word.replace(/^-+/, "").split("=");
    return [name.replaceAll("-", "_"), value];
  });
  const maps = Object.entries({ ...theirs.rootSourceFileMap, ...theirs.sourceFileMap });
  return {
    ...fromUae(Object.fromEntries(settings)),
    "source-map": maps.length > 0 ? maps.map((pair) => pair.join("=")) : undefined,
  };
}

function fromPuae(theirs: TheirLaunch): Keys {
  const settings = Object.entries(theirs.emulatorOptions ?? {});
  return {
    ...fromUae(Object.fromEntries(settings.map(([name, value]) => [name, String(value)]))),
    symbols: theirs.debugProgram ? [theirs.debugProgram] : undefined,
  };
}

const converters = new Map([
  ["amiga", fromAmiga],
  ["amiga-assembly", fromAmigaAssembly],
  ["fs-uae", fromAmigaAssembly],
  ["winuae", fromAmigaAssembly],
  ["puae", fromPuae],
]);

/**
 * One launch for each different one of theirs. Those for a later Amiga count only if there is no
 * other, and then without its memory.
 */
export function convert(launches: TheirLaunch[]): Launch[] {
  const all = launches.flatMap((theirs) => {
    const converter = converters.get(theirs.type);
    if (!converter || theirs.request !== "launch" || !theirs.program) return [];
    const { model = "A500", ...keys } = converter(theirs);
    const isA500 = /^a500(?!\+)/i.test(model);
    const { name, program, preLaunchTask, stopOnEntry } = theirs;
    const memory = isA500 ? {} : { chip: undefined, slow: undefined, fast: undefined };
    return [{ name, isA500, keys: { program, preLaunchTask, stopOnEntry, ...keys, ...memory } }];
  });
  const wanted = all.some(({ isA500 }) => isA500) ? all.filter(({ isA500 }) => isA500) : all;
  const made = new Map<string, Launch>();
  for (const { name, keys } of wanted) {
    const text = JSON.stringify(keys); // which drops what is undefined
    const head = { type: "ocsemu", request: "launch", name: `ocsemu A500, from ${name}` };
    if (!made.has(text)) made.set(text, { ...head, ...(JSON.parse(text) as Keys) });
  }
  return [...made.values()];
}

/** The text of a launch.json with this launch first, and its remarks kept. */
export function withLaunch(text: string, launch: Launch): string {
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: indentOf(text) };
  const options = { isArrayInsertion: true, formattingOptions };
  return applyEdits(text, modify(text, ["configurations", 0], launch, options));
}

const indentOf = (text: string): number => /^ +(?=")/m.exec(text)?.[0].length ?? 4;
