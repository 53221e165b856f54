/** The ways in which files define nested keys. Each key is named with those around it, and dots between. */
import type { Span } from "../../base/spans.ts";
import { keysOfYaml } from "../../languages/data/yaml.ts";
import { HOLE } from "../../model/names.ts";
import { entriesAt } from "../../syntax/values.ts";
import type { Found, RuledFile, Shape } from "./name-rules.ts";

/** The keys of the map at `span`, and of the maps inside it. Each becomes a symbol. */
export function keysAt(file: RuledFile, span: Span, inside?: Found): Found[] {
  return (entriesAt(file.lexed, span) ?? []).flatMap(({ key, value, start, end }) => {
    if (!key) return [];
    const name = inside ? `${inside.name}.${key}` : key;
    // A value that is computed may hold any key.
    const isComputed = !entriesAt(file.lexed, value) && file.lexed.literalAt(value) === undefined;
    const otherNames = isComputed ? [`${name}.${HOLE}`] : undefined;
    const found: Found = { name, at: start, otherNames, declares: { name: key, kind: "key", start, end, inside } };
    return [found, ...keysAt(file, value, found)];
  });
}

export const jsonKeys: Shape = { find: (file) => keysAt(file, { start: 0, end: file.lexed.text.length }) };

/** `return ["deck" => ["limit" => 12]];` at the top of a file. */
export const returnedKeys: Shape = {
  find: (file) =>
    file.syntax.statements.flatMap(({ start, end }) =>
      file.lexed.text.startsWith("return", start) ? keysAt(file, { start: start + "return".length, end }) : [],
    ),
};

/** At any depth, where the language has symbols for the first levels only. */
export const yamlKeys: Shape = {
  find({ path, lexed, symbols }) {
    const known = new Map(symbols.map((symbol) => [symbol.start, symbol]));
    const byId = new Map<string | undefined, Found>();
    return keysOfYaml(path, lexed.text).map(({ id, parent, name: key, start, end }) => {
      const inside = byId.get(parent);
      const symbol = known.get(start);
      const declares = symbol ? undefined : { name: key, kind: "key" as const, start, end, inside };
      const found = { name: inside ? `${inside.name}.${key}` : key, at: start, symbol, declares };
      byId.set(id, found);
      return found;
    });
  },
};
