/** The project with the files that hold a name read again, this time with the place of every name and value. */
import type { Extraction } from "../../api/language.ts";
import type { Lookups } from "../../api/lookups.ts";
import type { Occurrence } from "../extract/writer.ts";
import { extractFile } from "../extract-file.ts";
import type { Facts } from "../facts.ts";
import { RULES } from "../link/linker.ts";
import type { Node } from "../link/node.ts";
import { Program, type Unit } from "../link/program.ts";

/** A place where a name or a value is written, and the term that it stands for there. */
export interface Site extends Occurrence {
  node: Node;
}

/** A value, and the type that its context asks for. */
export interface Flow extends Site {
  expected: Node;
  /** Its text, if it is a string. */
  key?: string;
}

export interface ReadFile {
  unit: Unit;
  text: string;
  extraction: Extraction<Facts>;
  /** Where the name is written as code. */
  sites: Site[];
  flows: Flow[];
}

export function readAgain(lookups: Lookups<Facts>, texts: ReadonlyMap<string, string>, name: string): ReadFile[] {
  const files = [...texts].map(([path, text]) => {
    const occurrences: Occurrence[] = [];
    return { path, text, occurrences, extraction: extractFile({ path, text, occurrences }) };
  });
  // Only the stored symbols have their final ids.
  const versions = files.map(({ path, extraction: { facts, symbols } }) => {
    const stored = lookups.open(path)?.symbols;
    return [path, { facts, symbols: stored?.length === symbols.length ? stored : symbols }] as const;
  });
  const program = new Program(lookups.replacing(new Map(versions)), RULES);
  return files.map(({ path, text, occurrences, extraction }) => {
    const unit = program.unit(path) as Unit;
    const spellsName = ({ start, end, spelling, flow }: Occurrence) =>
      !flow && (spelling ? spelling.name === name : end - start === name.length && text.startsWith(name, start));
    const siteOf = (occurrence: Occurrence): Site => ({ ...occurrence, node: unit.at(occurrence.ref) });
    const flows = occurrences.flatMap((each) =>
      each.flow ? { ...siteOf(each), expected: unit.at(each.flow.expected), key: each.flow.key } : [],
    );
    return { unit, text, extraction, sites: occurrences.filter(spellsName).map(siteOf), flows };
  });
}
