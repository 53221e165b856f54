/** Django's models: their fields, the other ends of their relations, and their tables. */
import type { CodeSymbol } from "../model/graph.ts";
import type { CallSyntax } from "../model/syntax.ts";
import { basesOf, type DataName, definesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";
import { argumentOf, textOfArgument } from "./api/name-shapes.ts";

const MODELS = /(?:^|\/)(\w+)\/models(?:\.py$|\/)/;
const RELATION = /(ForeignKey|OneToOneField|ManyToManyField)$/;

function models(file: RuledFile): DataName[] {
  const { path, symbols, lexed } = file;
  const app = MODELS.exec(path)?.[1];
  const isModel = (symbol: CodeSymbol) =>
    symbol.kind === "class" &&
    symbol.parent === path &&
    basesOf(file, symbol).some((base) =>
      app ? !/(Choices|Manager|QuerySet|Enum|Dict)$/.test(base) : base === "models.Model",
    );
  const classes = symbols.filter(isModel);
  if (classes.length === 0) return [];
  const membersOf = Map.groupBy(symbols, ({ parent }) => parent);
  const made = file.calls().filter(({ name }) => /(Field|ForeignKey)$/.test(name));
  return classes.flatMap((symbol) => {
    const { name, id, start: at } = symbol;
    const meta = (key: string) => {
      const option = membersOf.get(`${id}.Meta`)?.find((one) => one.name === key);
      return option && lexed.spaced(option).split(" = ")[1];
    };
    const table = /^["'](\w+)["']$/.exec(meta("db_table") ?? "")?.[1] ?? `${app}_${name.toLowerCase()}`;
    const fields = (membersOf.get(id) ?? []).flatMap((field) => {
      const call = field.kind === "field" && made.find(({ start }) => field.start <= start && start < field.end);
      return call ? namesOfField(file, name, table, field, call) : [];
    });
    // Its bases may give it more columns.
    const qualifier = `${basesOf(file, symbol)}`.replace("models.", "") === "Model" ? "add" : "open";
    const hasTable = fields.length > 0 && meta("managed") !== "False";
    const stored: DataName[] = hasTable ? [{ kind: "table", name: table, at, symbol, qualifier }] : [];
    return [
      { kind: "model", name, at, symbol },
      ...stored,
      ...fields.filter(({ kind }) => hasTable || kind === "field"),
    ];
  });
}

function namesOfField(file: RuledFile, model: string, table: string, symbol: CodeSymbol, call: CallSyntax): DataName[] {
  const place = { at: symbol.start, symbol };
  const name = `${model}.${symbol.name}`;
  const column = (usual: string): DataName => ({
    kind: "column",
    name: `${table}.${textOfArgument(file, call, "db_column") ?? usual}`,
    ...place,
  });
  if (call.name === "GenericForeignKey") return [{ kind: "field", name, ...place }];
  if (!RELATION.test(call.name)) return [{ kind: "field", name, ...place }, column(symbol.name)];
  const to = argumentOf(file, call.arguments, [0, "to"]);
  const written = to && /(\w+)["']?$/.exec(file.lexed.textOf(to))?.[1];
  const target = written === "self" ? model : written;
  const usual = model.toLowerCase();
  const related = textOfArgument(file, call, "related_name");
  const back = [textOfArgument(file, call, "related_query_name") ?? related ?? usual, related ?? `${usual}_set`];
  const [backName = "", ...otherNames] = back.map((one) => `${target}.${one}`);
  return [
    { kind: "field", name, otherNames: [`${name}_id`], qualifier: target, ...place },
    { kind: "field", name: backName, otherNames, qualifier: model, ...place },
    call.name.endsWith("ManyToManyField")
      ? { kind: "table", name: `${table}_${symbol.name}`, qualifier: "open", ...place }
      : column(`${symbol.name}_id`),
  ];
}

export const djangoModels: Framework = {
  name: "Django's models",
  languages: ["python"],
  names: definesData(models, { imports: /^django\.(contrib\.gis\.)?db\b/ }),
};
