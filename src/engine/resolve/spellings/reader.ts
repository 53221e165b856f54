/** Reads the spellings of a name in a file's code, and in the examples that its comments hold. */
import type { Lookups, OpenFile } from "../../languages/api/lookups.ts";
import type { Mention, Naming, ReadSpellings } from "../../languages/api/naming.ts";
import { finish } from "../extract/finish.ts";
import type { Facts } from "../facts.ts";
import { Program } from "../link/program.ts";
import { Resolver } from "../link/resolver.ts";
import type { Rules } from "../link/rules.ts";
import { type FileSpellings, type Reread, spellingsIn } from "./read.ts";

export interface ReaderParts {
  naming: Naming;
  rules(program: Program, language: string): Rules;
  collect(path: string, text: string): Omit<Reread, "text">;
}

export function spellingsReader(lookups: Lookups<Facts>, { naming, rules, collect }: ReaderParts): ReadSpellings {
  const stored = new Program(lookups, rules);

  const reread = (path: string, text: string): Reread => ({ text, ...collect(path, text) });

  function readWith(program: Program, path: string, source: Reread, name: string): FileSpellings {
    const file = program.file(path);
    if (!file) return { mentions: [], declarations: [] };
    program.linking = { file, trace: program.lookups.trace };
    return spellingsIn(new Resolver(program, program.rulesOf(file)), file, source, name, naming);
  }

  /** Each example is read as if it stood at the end of the file. The result is by offset in the file. */
  function mentionsInExamples({ path, symbols }: OpenFile<Facts>, text: string, name: string): Map<number, Mention> {
    let longer = text;
    const places = (naming.examplesIn?.(text) ?? [])
      .filter(({ code }) => code.includes(name))
      .map(({ start, code, opening, closing }) => {
        const at = longer.length + opening.length;
        longer += opening + code + closing;
        return { at, shift: at - start };
      });
    if (places.length === 0) return new Map();
    const source = reread(path, longer);
    const all = [...symbols, ...source.collector.list.symbols.slice(symbols.length)];
    const version = new Map([[path, { facts: finish(source.collector).facts, symbols: all }]]);
    const { mentions } = readWith(new Program(lookups.replacing(version), rules), path, source, name);
    const moved = mentions.flatMap(({ start, shorthand, ...mention }) => {
      const shift = places.findLast(({ at }) => at <= start)?.shift;
      if (shift === undefined) return [];
      return {
        ...mention,
        start: start - shift,
        isInExample: true,
        shorthand: shorthand && { ...shorthand, start: shorthand.start - shift },
      };
    });
    return new Map(moved.map((mention) => [mention.start, mention]));
  }

  return (texts, name) => {
    const files = [...texts].map(([path, text]) => {
      const { mentions, declarations } = readWith(stored, path, reread(path, text), name);
      const open = lookups.open(path);
      const inExamples = open && mentionsInExamples(open, text, name);
      return { path, declarations, mentions: mentions.map((mention) => inExamples?.get(mention.start) ?? mention) };
    });
    return { files, declarations: files.flatMap(({ declarations }) => declarations) };
  };
}
