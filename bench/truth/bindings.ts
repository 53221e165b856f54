/** Makes a `Truth` of what a compiler says each name means. It cannot say so in macros or in code that is configured out. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Truth } from "./score.ts";

export interface Place {
  file: string;
  line: number;
}

export interface Bindings {
  /** A function's definition comes before its prototypes. */
  functions: { name: string; kind: "function" | "method"; places: Place[] }[];
  /** Each place that names a function, called or not, and one of that function's places. */
  mentions: (Place & { name: string; of: Place })[];
  checked: string[];
}

const CALL = /\b(\w+)\s*(?:\(|::<|<[\w:<>, *]+>\()/g;
const keyOf = ({ file, line }: Place, name: string) => `${file}:${line}:${name}`;

export function truthFrom(root: string, { functions, mentions, checked }: Bindings): Truth {
  const written = checked.flatMap((file) =>
    readFileSync(join(root, file), "utf8")
      .split("\n")
      .flatMap((text, index) => Array.from(text.matchAll(CALL), ([, name = ""]) => ({ file, line: index + 1, name }))),
  );
  const calls = new Set(written.map((call) => keyOf(call, call.name)));
  const bound = new Set([
    ...mentions.map((mention) => keyOf(mention, mention.name)),
    ...functions.flatMap(({ name, places }) => places.map((place) => keyOf(place, name))),
  ]);
  const unbound = Map.groupBy(
    written.filter((call) => !bound.has(keyOf(call, call.name))),
    ({ name }) => name,
  );
  const mentionsOf = Map.groupBy(mentions, ({ of, name }) => keyOf(of, name));
  const declarations = functions.map(({ name, kind, places }) => {
    const { file, line } = places[0] as Place;
    const all = places.flatMap((place) => mentionsOf.get(keyOf(place, name)) ?? []);
    const callers = all.filter((mention) => calls.has(keyOf(mention, name)));
    // Where it is named otherwise, or its name is called and not bound, a claim cannot be judged.
    const dispatch = [...all, ...(unbound.get(name) ?? [])].map((place) => place.file);
    return { name, kind, file, lines: [line], endLine: line, callers, dispatch };
  });
  return { declarations, unbound: [], checked };
}
