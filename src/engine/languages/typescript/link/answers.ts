/**
 * What other files can see of a file, in parts that change one at a time: its header, each declaration that has a
 * symbol, and each name in a table of members or exports. `Unit` asks for a part whenever the linker steps into it.
 */
import type { CodeSymbol } from "../../../model/graph.ts";
import type { OpenFile } from "../../api/lookups.ts";
import type { Facts } from "../facts.ts";
import { type Fields, reachableFrom } from "../fields.ts";
import { termReader } from "../packing.ts";
import { isTable, type Named, type Ref, type Table, type Term, UNKNOWN } from "../terms.ts";

export const PARTS = {
  header: "header",
  wildcards: "wildcards",
  aliases: "aliases",
  declaration: ({ id }: CodeSymbol) => id,
  member: (table: Table, name: string) => `${table.name}.${name}`,
  allMembers: (table: Table) => `${table.name} members`,
};

export function answersOf({ facts, symbols }: OpenFile<Facts>): Map<string, string> {
  const { exports, globals, stored, augmentations, assigned = UNKNOWN, declarations } = facts;
  const read = termReader(facts.terms, facts.strings);
  const terms: Term[] = new Array(facts.termCount);
  const termAt = (ref: Ref) => (terms[ref] ??= read(ref));
  const entrances = [exports, globals, stored, assigned, ...augmentations];
  const isVisible = reachableFrom(entrances, facts.termCount, termAt);
  const symbolsByRef = new Map(declarations.map((ref, index) => [ref, symbols[index] as CodeSymbol]));

  // Tables of one name share their keys, so the answers tell them apart by number.
  const tables = new Map<Ref, number>();
  const counts = new Map<string, number>();
  terms.forEach((term, ref) => {
    if (!isTable(term)) return;
    tables.set(ref, counts.get(term.name) ?? 0);
    counts.set(term.name, (counts.get(term.name) ?? 0) + 1);
  });

  /** The terms that `roots` lead to, numbered as they are met, as far as the next symbol or member. */
  function describe(roots: readonly Ref[], own?: Ref): string {
    const met = new Map<Ref, number>();
    const numberOf = (ref: Ref) => met.get(ref) ?? met.set(ref, met.size).size - 1;
    let text = roots.map(numberOf).join();
    for (const ref of met.keys()) {
      const symbol = ref === own ? undefined : symbolsByRef.get(ref);
      if (symbol) text += `\n${symbol.id}`;
      else {
        text += "\n";
        for (const [name, value] of Object.entries(termAt(ref) as Fields)) {
          if (!Array.isArray(value)) text += `${typeof value === "number" ? numberOf(value) : value}\0`;
          else text += name === "members" ? `${tables.get(ref)}\0` : `${value.map(numberOf)}\0`;
        }
      }
    }
    return text;
  }

  const answers = new Map<string, string>();
  const add = (key: string, text: string) => answers.set(key, `${answers.get(key) ?? ""}\n${text}`);
  add(
    PARTS.header,
    `${facts.isJavaScript} ${facts.listsAllExports} ${isModule(facts)} ${facts.assigned !== undefined} ${describe(entrances)}`,
  );
  add(PARTS.aliases, JSON.stringify(facts.aliases));
  add(PARTS.wildcards, facts.wildcards.join("\n"));
  for (const [ref, symbol] of symbolsByRef) if (isVisible[ref]) add(PARTS.declaration(symbol), describe([ref], ref));
  for (const [ref, number] of tables) {
    const table = termAt(ref) as Table;
    for (const member of table.members) {
      const { name } = termAt(member) as Named;
      const text = `${number} ${name} ${describe([member])}`;
      add(PARTS.member(table, name), text);
      add(PARTS.allMembers(table), text);
    }
  }
  return answers;
}

/** Whether the file has a scope of its own, unlike a script on a page. */
export const isModule = ({ listsAllExports, imports }: Facts): boolean => listsAllExports || imports.length > 0;
