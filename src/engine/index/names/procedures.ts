/** A procedure's name is the keys of all the routers around it, which may stand in many files. */
import { cached } from "../../base/cached.ts";
import type { NameFact } from "../../model/names.ts";
import type { Joining } from "./kinds.ts";
import { type Match, matchByName } from "./match.ts";
import { referredTo } from "./referred.ts";

/** A key of a router, and the router or procedure that it holds. */
interface Entry {
  key: string;
  held: string;
  definition: NameFact;
}

const MAX_DEPTH = 12;

export function matchProcedures(definitions: readonly NameFact[], joining: Joining): Match {
  const { project } = joining;
  const entriesOf = new Map<string, Entry[]>();
  function topOf(id: string): string {
    const { parent, file } = project.symbol(id) ?? {};
    return parent && parent !== file ? topOf(parent) : id;
  }
  for (const definition of definitions) {
    const { name: key, symbol, qualifier } = definition;
    const held = qualifier ? referredTo(qualifier, definition, joining) : symbol;
    if (held) cached(entriesOf, topOf(symbol), () => []).push({ key, held, definition });
  }

  const procedures: NameFact[] = [];
  function collect(router: string, keys: string[]): void {
    for (const { key, held, definition } of keys.length < MAX_DEPTH ? (entriesOf.get(router) ?? []) : []) {
      const path = [...keys, key];
      const name = path.join("").split(".").filter(Boolean).join(".");
      if (entriesOf.has(held)) collect(held, path);
      else procedures.push({ ...definition, name, symbol: held, qualifier: undefined });
    }
  }
  const mounted = new Set([...entriesOf.values()].flat().map(({ held }) => held));
  for (const router of entriesOf.keys()) if (!mounted.has(router)) collect(router, []);
  return matchByName(procedures);
}
