/** The lists of a model's fields in Django's options: `class Meta: model = Lift; fields = ["floor"]`, and an admin's. */
import type { CodeSymbol } from "../model/graph.ts";
import { type DataName, fieldsAlong, usesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";

const OF_META = /^(fields|exclude|read_only_fields|ordering|unique_together)$/;
const OF_ADMIN = /^(list_(display|filter)|(search|readonly|raw_id|autocomplete)_fields|fields|exclude|ordering)$/;

function listedFields({ symbols, syntax, lexed }: RuledFile): DataName[] {
  const membersOf = Map.groupBy(symbols, ({ parent }) => parent);
  const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  return symbols.flatMap((type, position) => {
    const options = type.kind === "class" ? (membersOf.get(type.id) ?? []) : [];
    const isMeta = type.name === "Meta";
    const outer = isMeta ? byId.get(type.parent ?? "") : type;
    const named = options.find(({ name }) => name === "model");
    const registered = syntax.symbols[position]?.decorators.find(({ name }) => name === "admin.register")?.arguments[0];
    const written = isMeta ? (named ? lexed.spaced(named) : outer?.name) : registered;
    const model = written && /\b[A-Z]\w*$/.exec(written)?.[0];
    if (!model || !outer) return [];
    // A form, a serializer or an admin may declare what it lists, and so may a base of the project's.
    const own = new Set(model === outer.name ? [] : membersOf.get(outer.id)?.map(({ name }) => name));
    const bases = syntax.symbols[symbols.indexOf(outer)]?.bases ?? [];
    const isPossible = model !== outer.name && !bases.every((base) => /(^|\.)Model(Form|Serializer|Admin)$/.test(base));
    const namesIn = (option: CodeSymbol) =>
      lexed.tokensIn(option).flatMap((token) => {
        const steps = /^[-^=@]?([a-z]\w*)$/.exec(lexed.literalAt(token) ?? "")?.[1]?.split("__") ?? [];
        return own.has(steps[0] ?? "") ? [] : fieldsAlong(model, steps, lexed.textOf(token), token.start);
      });
    return options
      .filter(({ name, kind }) => kind === "field" && (isMeta ? OF_META : OF_ADMIN).test(name))
      .flatMap(namesIn)
      .map((found) => ({ ...found, isPossible, isOptional: found.name.endsWith(".id") }));
  });
}

export const djangoOptions: Framework = {
  name: "Django's options",
  languages: ["python"],
  names: usesData(listedFields, {
    imports: /^(django|django_filters|rest_framework)\b/,
    cue: /\bclass Meta\b|\badmin\.register\(/,
  }),
};
