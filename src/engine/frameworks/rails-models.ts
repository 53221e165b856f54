/** Active Record: `schema.rb`, and the tables, associations and scopes of models. */
import { camelize, singularize, tableize } from "inflection";
import { encloses } from "../base/spans.ts";
import type { CodeSymbol } from "../model/graph.ts";
import type { SchemaStep } from "../syntax/sql-schema.ts";
import { basesOf, type DataName, definesData, namesOfSteps, symbolAround, usesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";
import { textOfArgument } from "./api/name-shapes.ts";

export const MODELS = /(^|\/)app\/models\//;
const ASSOCIATION = /^(belongs_to|has_one|has_many|has_and_belongs_to_many)$/;
const ATTRIBUTE = /^(alias_attribute|attribute|store_accessor|delegate|has_rich_text|has_one_attached)$/;

function schema(file: RuledFile): DataName[] {
  let table: SchemaStep | undefined;
  const steps = file.calls().flatMap((call): SchemaStep | SchemaStep[] => {
    const { name, receiver, start, end } = call;
    const [first] = call.arguments;
    if (!first?.literal) return [];
    const step = { at: first.start + 1, start, end, action: "add" as const };
    if (name === "create_table") table = { ...step, table: first.literal };
    const hasId = !call.arguments.some((one) => one.name === "id" && file.lexed.textOf(one.value) === "false");
    if (table && name === "create_table")
      return hasId ? [table, { ...table, column: "id", start: first.start, end: first.end }] : table;
    const isColumn = receiver && !/^index$|_constraint$/.test(name);
    return table && isColumn && encloses(table, call) ? { ...step, table: table.table, column: first.literal } : [];
  });
  return namesOfSteps(file, steps);
}

/** The table that it names, and the one that its name gives. In a namespace, that depends on another file. */
function tablesOf(file: RuledFile, symbol: CodeSymbol): { named?: string; usual: string } {
  const named = /\bself \. table_name = (?:["']|: ?)(\w+)/.exec(file.lexed.spaced(symbol))?.[1];
  const inFolders = file.path
    .split(MODELS)
    .at(-1)
    ?.replace(/[^/]*$/, "")
    .replaceAll("/", "_");
  return { named, usual: `${symbol.parent === file.path || inFolders ? inFolders : "_"}${tableize(symbol.name)}` };
}

function models(file: RuledFile): DataName[] {
  const owners = new Map<CodeSymbol | undefined, DataName>();
  for (const symbol of file.symbols.filter(({ kind }) => kind === "class" || kind === "module")) {
    const hasBase = symbol.kind === "class" && symbol.signature.includes("<");
    const { named, usual } = hasBase ? tablesOf(file, symbol) : { named: undefined, usual: undefined };
    const qualifier = named ?? (usual && `~${usual}`);
    owners.set(symbol, { kind: "model", name: symbol.name, at: symbol.start, symbol, qualifier });
  }
  const members = file.calls().flatMap((call): DataName[] => {
    const { name: macro, start, end } = call;
    const isRelation = macro === "scope" || ASSOCIATION.test(macro);
    const inside =
      !call.receiver && (isRelation || ATTRIBUTE.test(macro)) && owners.get(symbolAround(file, start, /class|module/));
    if (!inside) return [];
    const given = call.arguments.filter(({ name, literal }) => !name && literal);
    return given
      .slice(0, /^(delegate|store_accessor)$/.test(macro) ? undefined : 1)
      .map(({ literal = "", start: at }) => {
        const option = (key: string) => textOfArgument(file, call, key);
        const usual = camelize(singularize(option("source") ?? literal));
        const related = macro === "scope" ? "self" : (option("class_name")?.split("::").at(-1) ?? usual);
        const isScope = macro === "scope";
        const isTyped = isRelation && !call.arguments.some(({ name }) => name === "polymorphic");
        // A method of the same name is another thing, with another id.
        const qualifier = isScope && file.symbols.some(({ name }) => name === literal) ? macro : undefined;
        const span = { start, end: isRelation ? end : at + literal.length + 1 };
        const declares = { name: literal, kind: "key" as const, ...span, inside, qualifier };
        const name = `${inside.name}.${literal}${isScope ? "()" : ""}`;
        return { kind: "field", name, qualifier: isTyped ? related : undefined, at: at + 1, declares };
      });
  });
  return [...owners.values(), ...members];
}

const tables = (file: RuledFile) =>
  file.symbols.flatMap((symbol): DataName | [] => {
    if (!/^(::)?(\w*Record|ActiveRecord(::|\.)Base)$/.test(basesOf(file, symbol)[0] ?? "")) return [];
    const { named, usual } = tablesOf(file, symbol);
    return { kind: "table", name: named ?? usual, at: symbol.start, symbol };
  });

export const railsModels: Framework = {
  name: "Active Record",
  languages: ["ruby"],
  names: [
    ...definesData(schema, { in: /(^|\/)db\/\w*schema\.rb$/ }),
    ...definesData(models, { in: MODELS }),
    ...usesData(tables, { in: MODELS }),
  ],
};
