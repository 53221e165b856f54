/** A file of settings or translations holds no code, but code may use the keys whose values changed. */
import { readSyntax } from "../../index/parse/parse-one.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { usesOf } from "../graph/dependents.ts";
import type { Change } from "./change.ts";

/** The head's keys that differ and that something uses. A key with keys inside is judged by those. */
export async function changedKeys({ files }: Change, head: Project): Promise<CodeSymbol[]> {
  const changed: CodeSymbol[] = [];
  for (const { path, before, after } of files.values()) {
    if (!before || after?.language?.tier !== "data") continue;
    const graph = await head.graph();
    const keys = head.symbolsIn(path).filter(({ kind }) => kind === "key");
    const parents = new Set(keys.map(({ parent }) => parent));
    const used = keys.filter((key) => !parents.has(key.id) && usesOf(head, graph, key).length > 0);
    if (used.length === 0) continue;
    const written = (text: string, { start, end }: CodeSymbol) => text.slice(start, end).replace(/\s+/g, " ");
    const old = (await readSyntax(path, before.text))?.declared ?? [];
    const values = new Map(old.map((key) => [key.id, written(before.text, key)]));
    for (const key of used) if (values.get(key.id) !== written(after.text, key)) changed.push(key);
  }
  return changed;
}
