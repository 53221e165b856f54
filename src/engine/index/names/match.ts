/** The usual way from a use to its definitions: by the same name, or by the parts of it that are not computed. */
import { cached } from "../../base/cached.ts";
import { HOLE, type NameFact, type NameTarget } from "../../model/names.ts";

export type Match = (use: NameFact) => NameTarget[];

export interface ByName {
  /** What two spellings of one name have in common. */
  keyOf?(name: string): string;
  /** Namesakes all hold, as a setting does in each environment's file. Otherwise only one of them can be meant. */
  allHold?: boolean | ((namesakes: NameFact[]) => boolean);
}

/** A computed name with less fixed text than this says nothing. */
const MIN_FIXED = 3;

export function matchByName(definitions: readonly NameFact[], { keyOf = (name) => name, allHold }: ByName = {}): Match {
  const byKey = new Map<string, NameFact[]>();
  for (const definition of definitions) {
    for (const name of [definition.name, ...(definition.otherNames ?? [])])
      cached(byKey, keyOf(name), () => []).push(definition);
  }
  const computed = [...byKey].filter(([key]) => key.includes(HOLE));
  const holdAll = (namesakes: NameFact[]) => (typeof allHold === "function" ? allHold(namesakes) : allHold === true);
  const fitting = new Map<string, NameFact[]>();
  function guessesFor(key: string): NameFact[] {
    if (key.replaceAll(HOLE, "").length < MIN_FIXED) return [];
    const exact = key.includes(HOLE) ? [...byKey].filter(([other]) => fits(key, other)) : [];
    return (exact.length > 0 ? exact : computed.filter(([pattern]) => fits(pattern, key))).flatMap(([, all]) => all);
  }

  return (use) => {
    const keys = [use.name, ...(use.otherNames ?? [])].map(keyOf);
    const named = keys.flatMap((key) => (key.includes(HOLE) ? [] : [byKey.get(key)])).find(Boolean);
    const [key = ""] = keys;
    const found = nearest(use, named ?? cached(fitting, key, () => guessesFor(key)));
    const isSure = named !== undefined && !use.isPossible && (found.length === 1 || holdAll(found));
    return found.map((definition) => ({ definition, certain: isSure && !definition.isPossible }));
  };
}

/** Whether `name` is `pattern` with any text in its holes. */
function fits(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.split(HOLE);
  const last = rest.pop() ?? "";
  let at = name.startsWith(first) ? first.length : -1;
  for (const part of rest) at = at < 0 || !name.includes(part, at) ? -1 : name.indexOf(part, at) + part.length;
  return at >= 0 && name.length - last.length >= at && name.endsWith(last);
}

/** Where a repository holds several applications, a use means a definition of its own. */
export function nearest(use: NameFact, definitions: readonly NameFact[]): NameFact[] {
  if (definitions.length < 2) return [...definitions];
  const folders = use.file.split("/");
  const shared = definitions.map(({ file }) => file.split("/").findIndex((part, at) => part !== folders[at]) >>> 0);
  const most = shared.reduce((a, b) => Math.max(a, b));
  return [...new Set(definitions.filter((_, at) => shared[at] === most))];
}
