/** Prisma's schema: its models, their fields, and the tables and columns that they map to. */
import type { Span } from "../base/spans.ts";
import { type DataName, definesData, usesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";

const SCALAR = /^(String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

function schema({ symbols, lexed }: RuledFile): DataName[] {
  const fieldsOf = Map.groupBy(symbols, ({ parent }) => parent);
  const enums = new Set(symbols.filter(({ kind }) => kind === "enum").map(({ name }) => name));
  const mapped = (span: Span, sign: string) =>
    new RegExp(`(?<!@ )${sign} map \\( (?:name : )?"([^"]+)"`).exec(lexed.spaced(span))?.[1];
  return symbols.flatMap((model) => {
    if (model.kind === "field") return [];
    const table = model.signature.startsWith("model") && (mapped(model, "@ @") ?? model.name);
    const client = model.name.replace(/^./, (first) => first.toLowerCase());
    const found: DataName[] = [
      { kind: "model", name: model.name, otherNames: [client], at: model.start, symbol: model },
    ];
    if (table) found.push({ kind: "table", name: table, at: model.start, symbol: model });
    for (const symbol of fieldsOf.get(model.id) ?? []) {
      const type = lexed.spaced(symbol).split(" ")[1] ?? "";
      const isColumn = SCALAR.test(type) || enums.has(type);
      const place = { at: symbol.start, symbol };
      found.push({
        kind: "field",
        name: `${model.name}.${symbol.name}`,
        qualifier: isColumn ? undefined : type,
        ...place,
      });
      if (table && isColumn)
        found.push({ kind: "column", name: `${table}.${mapped(symbol, "@") ?? symbol.name}`, ...place });
    }
    return found;
  });
}

const typesOfFields = ({ symbols, lexed }: RuledFile) =>
  symbols.flatMap((symbol): DataName | [] => {
    const type = symbol.kind === "field" ? lexed.tokensIn(symbol)[1] : undefined;
    const name = type?.kind === "name" ? lexed.textOf(type) : "";
    return type && !SCALAR.test(name) ? { kind: "model", name, at: type.start } : [];
  });

export const prisma: Framework = {
  name: "Prisma",
  languages: ["prisma"],
  names: [...definesData(schema), ...usesData(typesOfFields, { qualifier: "schema" })],
};
