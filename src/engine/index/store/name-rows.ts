/** A file's definitions and uses of names in the form in which they are stored. */
import type { FileNames, NameFact, NameKind } from "../../model/names.ts";
import { pack, unpack } from "./packing.ts";

/** `symbol` is a position in the list of owners, whose ids leave out the file's path. */
type NameRow = [
  kind: NameKind,
  name: string,
  symbol: number,
  line: number,
  column: number,
  flags: number,
  qualifier?: string | null,
  otherNames?: string[],
];

type Packed = [owners: string[], definitions: NameRow[], uses: NameRow[]];

const POSSIBLE = 1;
const OPTIONAL = 2;
const MENTION = 4;
/** A form's position here is stored above the flags. */
const FORMS = [undefined, "navigation", "string"] as const;
const FORM_SHIFT = 3;

export function packNames(file: string, { definitions, uses }: FileNames): Uint8Array {
  const owners = new Map<string, number>();
  function rowOf(fact: NameFact): NameRow {
    const { kind, name, symbol, line, column, qualifier, otherNames } = fact;
    if (!owners.has(symbol)) owners.set(symbol, owners.size);
    const flags = (fact.isPossible ? POSSIBLE : 0) | (fact.isOptional ? OPTIONAL : 0) | (fact.isMention ? MENTION : 0);
    const form = FORMS.indexOf(fact.form) << FORM_SHIFT;
    const row: NameRow = [kind, name, owners.get(symbol) as number, line, column, flags | form];
    if (qualifier !== undefined || otherNames) row.push(qualifier ?? null);
    if (otherNames) row.push(otherNames);
    return row;
  }
  const rows = [definitions.map(rowOf), uses.map(rowOf)] as const;
  return pack([[...owners.keys()].map((id) => id.slice(file.length)), ...rows] satisfies Packed);
}

export function unpackNames(file: string, sealed: unknown): FileNames {
  const [owners, definitions, uses] = unpack<Packed>(sealed);
  const ids = owners.map((id) => file + id);
  const factOf = (row: NameRow): NameFact => ({
    kind: row[0],
    name: row[1],
    symbol: ids[row[2]] as string,
    file,
    line: row[3],
    column: row[4],
    isPossible: row[5] & POSSIBLE ? true : undefined,
    isOptional: row[5] & OPTIONAL ? true : undefined,
    isMention: row[5] & MENTION ? true : undefined,
    form: FORMS[row[5] >> FORM_SHIFT],
    qualifier: row[6] ?? undefined,
    otherNames: row[7],
  });
  return { definitions: definitions.map(factOf), uses: uses.map(factOf) };
}
