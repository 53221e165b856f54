/** Deletes what `dead_code` lists as a person would: with its comment and attributes, and from the lists that export it. */
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Span } from "../../src/engine/base/spans.ts";
import { stemOf } from "../../src/engine/features/dead-code/loaded-by-strings.ts";
import { type ReadSyntax, readSyntax } from "../../src/engine/index/parse/parse-one.ts";
import { languageOf } from "../../src/engine/languages/registry.ts";
import { leadOf } from "../../src/engine/model/syntax.ts";
import { cleanEnv, run } from "./corpus.ts";

export interface Removal {
  id: string;
  file: string;
  what: "file" | "symbol" | "export";
  name?: string;
}

type Cut = Span & { put?: string };

export async function remove(root: string, removals: Removal[]): Promise<void> {
  const gone = new Set(removals.flatMap(({ what, file }) => (what === "file" ? file : [])));
  for (const path of gone) rmSync(join(root, path));
  const paths = run("git", ["ls-files", "-z"], { cwd: root, env: cleanEnv() }).split("\0");
  for (const path of paths.filter((each) => !gone.has(each) && languageOf(each)?.tier === "resolved")) {
    const text = readFileSync(join(root, path), "utf8");
    const near = removals.filter(({ file }) => file === path || text.includes(stemOf(file)));
    const read = near.length > 0 && (await readSyntax(path, text));
    if (!read) continue;
    const own = near.filter(({ file }) => file === path);
    const cuts = [...own.flatMap((each) => cutsOf(each, text, read)), ...reExports(near, path, text, read)];
    if (cuts.length > 0) writeFileSync(join(root, path), withoutCuts(text, cuts));
  }
}

function withoutCuts(text: string, cuts: Cut[]): string {
  let result = "";
  let from = 0;
  for (const { start, end, put = "" } of cuts.toSorted((a, b) => a.start - b.start)) {
    if (end > from) result += text.slice(from, start) + put;
    from = Math.max(from, end);
  }
  return result + text.slice(from);
}

function cutsOf({ id, what, name = "" }: Removal, text: string, read: ReadSyntax): Cut[] {
  const at = read.declared.findIndex((each) => each.id === id);
  const symbol = read.declared[at];
  if (!symbol) throw new Error(`${id} is listed and not declared`);
  const lineStart = (offset: number) => text.lastIndexOf("\n", offset - 1) + 1;
  const listed = symbol.parent === symbol.file ? exportLists(text, read) : [];
  const entries = listed.flatMap((list) => entriesOf(name, list, text, read));
  if (what === "export") {
    const start = lineStart(symbol.start);
    return text.startsWith("export ", start) ? [{ start, end: start + "export ".length }] : entries;
  }
  const start = lineStart(leadOf(read.symbols[at]) ?? symbol.start);
  const end = `${text}\n`.indexOf("\n", symbol.end - 1);
  const needsFiller = symbol.file.endsWith(".py") && symbol.parent !== symbol.file;
  const put = needsFiller ? `${/^\s*/.exec(text.slice(start, end))?.[0]}pass` : "";
  return [{ start, end, put }, ...entries];
}

/** `export { … }`, `module.exports = { … }` and `__all__`. */
function exportLists(text: string, { tokens, declared }: ReadSyntax): Span[] {
  const words = tokens.map(({ start, end }) => text.slice(start, end));
  const braced = tokens.flatMap(({ start }, at) => {
    const isList = words[at] === "{" && /(^| )(export( type)?|exports =)$/.test(words.slice(at - 2, at).join(" "));
    return isList ? { start, end: tokens[words.indexOf("}", at)]?.end ?? start } : [];
  });
  return [...braced, ...declared.filter(({ name }) => name === "__all__")];
}

/** The entries of a list that begin with `name`, each with its comma. */
function entriesOf(name: string, list: Span, text: string, { tokens }: ReadSyntax): Cut[] {
  const inside = tokens.filter(({ start, end }) => list.start <= start && end <= list.end);
  const words = inside.map(({ start, end }) => text.slice(start, end).replace(/^["']|["']$/g, ""));
  return inside.flatMap((token, at) => {
    const first = words[at - 1] === "type" ? at - 1 : at;
    if (words[at] !== name || !/^([{[(,]|import)$/.test(words[first - 1] ?? "")) return [];
    const last = words[at + 1] === "as" ? at + 2 : at;
    return {
      start: inside[first]?.start ?? token.start,
      end: inside[last + Number(words[last + 1] === ",")]?.end ?? 0,
    };
  });
}

function reExports(removals: Removal[], path: string, text: string, read: ReadSyntax): Cut[] {
  const forwarding = read.imports.filter(({ isForwarded }) => isForwarded || path.endsWith("__init__.py"));
  return forwarding.flatMap((statement) => {
    const { from, names } = statement;
    const ofSource = removals.filter(({ file }) => stemOf(file) === stemOf(from.replace(/^.*\.(?=\w{4,}$)/, "")));
    const dropped = names.filter(({ name }) => ofSource.some((each) => each.name === name));
    const isWhole = dropped.length > 0 && dropped.length === names.length;
    const exported = exportLists(text, read).flatMap((list) =>
      dropped.flatMap(({ local }) => entriesOf(local, list, text, read)),
    );
    if (isWhole || ofSource.some(({ what }) => what === "file")) return [statement, ...exported];
    return [...dropped.flatMap(({ name }) => entriesOf(name, statement, text, read)), ...exported];
  });
}
