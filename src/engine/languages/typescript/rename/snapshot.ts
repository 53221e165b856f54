import type { CodeSymbol } from "../../../model/graph.ts";
import type { Extraction } from "../../api/language.ts";
import type { Lookups } from "../../api/lookups.ts";
import type { Occurrence } from "../extract/writer.ts";
import { extractFile } from "../extract-file.ts";
import type { Facts } from "../facts.ts";
import { RULES } from "../link/linker.ts";
import type { Node } from "../link/node.ts";
import { Program, type Unit } from "../link/program.ts";

/** A place where a name is written, and the term that it stands for there. */
export interface Site extends Occurrence {
  file: string;
  node: Node;
}

/** The project with some files read again from given texts, this time with the place of every name. */
export class Snapshot {
  readonly program: Program;
  readonly #files = new Map<string, Extraction<Facts> & { text: string; occurrences: Occurrence[] }>();

  constructor(project: Lookups<Facts>, texts: ReadonlyMap<string, string>) {
    for (const [path, text] of texts) {
      const occurrences: Occurrence[] = [];
      this.#files.set(path, { ...extractFile({ path, text, occurrences }), text, occurrences });
    }
    this.program = new Program(project.replacing(this.#files), RULES);
    const stored = this.program.providers;
    const provided = Map.groupBy(
      this.#files.entries().flatMap(([path, { provides = [] }]) => provides.map((key) => ({ path, key }))),
      ({ key }) => key,
    );
    this.program.providers = (key) =>
      [...new Set([...stored(key), ...(provided.get(key) ?? []).map(({ path }) => path)])].sort();
  }

  sitesOf(name: string): Site[] {
    return [...this.#files].flatMap(([file, { text, occurrences }]) => {
      const unit = this.program.unit(file) as Unit;
      return occurrences
        .filter(({ start, end, spelling }) =>
          spelling ? spelling.name === name : end - start === name.length && text.startsWith(name, start),
        )
        .map((occurrence) => ({ ...occurrence, file, node: unit.at(occurrence.ref) }));
    });
  }

  /** Ids are settled only after extraction, so the symbol is found by where its name stands. */
  declarationOf({ file, name, line, column }: CodeSymbol): Node | undefined {
    const { symbols = [], facts } = this.#files.get(file) ?? {};
    const index = symbols.findIndex((each) => each.name === name && each.line === line && each.column === column);
    const ref = facts?.declarations[index];
    return ref === undefined ? undefined : this.program.unit(file)?.at(ref);
  }

  /** Why some uses in a file may be hidden. */
  blindSpotIn(file: string): string | undefined {
    const { syntaxErrors: [error] = [], gaps: [gap] = [] } = this.#files.get(file) ?? {};
    if (error) return `${file}:${error.line} has a syntax error, so some uses may be hidden. Fix it first.`;
    return (
      gap && `${file}:${gap.line} was not read in full, so some uses may be hidden. ${gap.message} Rename by hand.`
    );
  }
}
