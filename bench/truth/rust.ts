/** What each name in a crate means, from the LSIF index that rust-analyzer prints. */
import { existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../lib/corpus.ts";
import type { Bindings, Place } from "./bindings.ts";

/** The fields of LSIF's vertices and edges that are read here. */
interface Element {
  id: number;
  label: string;
  uri: string;
  start: { line: number; character: number };
  end: { character: number };
  outV: number;
  inV: number;
  inVs: number[];
}

const DEBIAN_SOURCES = "/usr/lib/rustlib/src/rust/library";

/** Debian's comes first, since rustup puts a `rust-analyzer` on PATH that fails unless it was added there. */
const ANALYZER = existsSync(DEBIAN_SOURCES)
  ? { program: "/usr/bin/rust-analyzer", env: { ...process.env, RUST_SRC_PATH: DEBIAN_SOURCES } }
  : { program: "rust-analyzer", env: process.env };

export function rustBindings(root: string): Bindings {
  const output = run(ANALYZER.program, ["lsif", "--exclude-vendored-libraries", root], { env: ANALYZER.env });
  const elements: Element[] = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const [byId, byLabel] = [new Map(elements.map((one) => [one.id, one])), Map.groupBy(elements, ({ label }) => label)];
  const links = (label: string) => new Map(byLabel.get(label)?.map((edge) => [edge.outV, edge]));
  const [resultSets, definitions, items] = [links("next"), links("textDocument/definition"), links("item")];

  const names = new Map<number, Place & { name: string; isFunction: boolean }>();
  for (const { outV, inVs } of byLabel.get("contains") ?? []) {
    const path = fileURLToPath((byId.get(outV) as Element).uri);
    const file = relative(root, path);
    if (file.startsWith("..")) continue;
    const lines = readFileSync(path, "utf8").split("\n");
    for (const { id, start, end } of inVs.map((range) => byId.get(range) as Element)) {
      const text = lines[start.line] ?? "";
      const isFunction = text.slice(0, start.character).endsWith("fn ");
      names.set(id, { file, line: start.line + 1, name: text.slice(start.character, end.character), isFunction });
    }
  }
  const mentions = [...names].flatMap(([id, mention]) => {
    const result = definitions.get(resultSets.get(id)?.inV ?? -1);
    const of = names.get(items.get(result?.inV ?? -1)?.inVs[0] ?? -1);
    // What lies outside the crate is bound too, so a claim about it is wrong.
    return mention.isFunction ? [] : [{ ...mention, of: of ?? { file: "", line: 0 } }];
  });
  const declared = [...names.values()].filter(({ isFunction }) => isFunction);
  return {
    functions: declared.map(({ name, file, line }) => ({ name, kind: "function", places: [{ file, line }] })),
    mentions,
    checked: [...new Set(Array.from(names.values(), ({ file }) => file))],
  };
}
