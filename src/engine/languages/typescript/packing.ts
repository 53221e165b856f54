/** Terms and uses as lists of their fields, which pack smaller than objects that name each one. */
import { type Packer, type Table, TableReader } from "../../resolve/packed.ts";
import { type Fields, FORMS, type Form, formOf } from "./fields.ts";
import type { Ref, Term } from "./terms.ts";

/** The code of a term's form, and then its fields. */
export type TermRecord = [code: number, ...fields: Fields[string][]];

/** The places where one symbol uses one name. `source` is an index into the file's symbols, or -1 for the file itself. */
export type Use = [name: Ref, source: number, ...offsets: number[]];

const UNNEEDED: TermRecord = [0];

/** A term that is not `needed` is stored as an unknown one. */
export const packTerms = (packer: Packer, terms: readonly Term[], needed?: Uint8Array): Table<TermRecord> =>
  packer.pack(terms.map((term, ref) => (needed?.[ref] === 0 ? UNNEEDED : recordOf(term))));

function recordOf(term: Term): TermRecord {
  const { code, fields } = formOf(term);
  const record: TermRecord = [code];
  for (const { name } of fields) record.push((term as Fields)[name] ?? undefined);
  return record;
}

export function termReader(terms: Table<TermRecord>, strings: readonly string[]): (ref: Ref) => Term {
  const reader = new TableReader(terms, strings);
  return (ref) => {
    const record = reader.at(ref) as TermRecord;
    const { kind, fields } = FORMS[record[0]] as Form;
    const term: Fields = { kind };
    let at = 1;
    for (const { name, sort } of fields) {
      term[name] = record[at++] ?? (sort === "ref" ? null : sort === "flag" ? false : undefined);
    }
    return term as Term;
  };
}
