/** The tables, relations, scopes and accessors of Eloquent's models. */
import { tableize, underscore } from "inflection";
import { encloses } from "../base/spans.ts";
import type { CodeSymbol } from "../model/graph.ts";
import { basesOf, type DataName, definesData, usesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";

const RELATION = /^(has(One|Many)(Through)?|belongsTo(Many)?|morph(To|One|Many|ToMany|edByMany))$/;

const namedTable = ({ lexed }: RuledFile, symbol: CodeSymbol) =>
  /(?:protected|public) (?:string )?\$ ?table = ["'](\w+)/.exec(lexed.spaced(symbol))?.[1];

function models(file: RuledFile): DataName[] {
  const relations = file
    .calls()
    .filter(({ name, receiver }) => RELATION.test(name) && receiver && file.lexed.textOf(receiver) === "$this");
  const owners = new Map(file.symbols.map(({ id, name }) => [id as string | undefined, name]));
  return file.symbols.flatMap((symbol): DataName | [] => {
    const { name, kind, start: at } = symbol;
    if (kind === "class")
      return {
        kind: "model",
        name,
        at,
        symbol,
        qualifier: namedTable(file, symbol) ?? (basesOf(file, symbol)[0] && `~${tableize(name)}`),
      };
    if (kind !== "method") return [];
    const field = (own: string, qualifier?: string): DataName => ({
      kind: "field",
      name: `${owners.get(symbol.parent)}.${own}`,
      qualifier,
      at,
      symbol,
    });
    const [, scope] = /^scope([A-Z]\w*)$/.exec(name) ?? [];
    if (scope) return field(`${scope.replace(/^./, (first) => first.toLowerCase())}()`, "self");
    const accessor = /^get(\w+)Attribute$/.exec(name)?.[1] ?? (/:\s*Attribute\b/.test(symbol.signature) && name);
    if (accessor) return field(underscore(accessor));
    const relation = relations.find((call) => encloses(symbol, call));
    const [related] = relation?.arguments ?? [];
    const target = related && /(\w+)::class$/.exec(file.lexed.textOf(related))?.[1];
    return relation ? field(name, target === "static" ? "self" : target) : [];
  });
}

const tables = (file: RuledFile) =>
  file.symbols.flatMap((symbol): DataName | [] => {
    const isModel =
      /^(Model|Authenticatable)$/.test(basesOf(file, symbol)[0] ?? "") && !symbol.signature.includes("abstract ");
    return isModel
      ? { kind: "table", name: namedTable(file, symbol) ?? tableize(symbol.name), at: symbol.start, symbol }
      : [];
  });

export const isModelFile = ({ path, syntax }: RuledFile): boolean =>
  /(^|\/)Models\//.test(path) ||
  syntax.imports.some(({ from }) => /Illuminate.(Database.Eloquent|Foundation.Auth)/.test(from));

export const laravelModels: Framework = {
  name: "Eloquent",
  languages: ["php"],
  names: [
    ...definesData((file) => (isModelFile(file) ? models(file) : [])),
    ...usesData((file) => (isModelFile(file) ? tables(file) : [])),
  ],
};
