import type { Extraction, LinkProject } from "../../language.ts";
import { extract } from "../extract/extract.ts";
import type { Occurrence } from "../extract/writer.ts";
import type { Facts } from "../facts.ts";
import { type Node, Program, type Unit } from "../link/program.ts";

/** A place where a name is written, and the term that it stands for there. */
export interface Site extends Occurrence {
  file: string;
  node: Node;
}

/** The project with some files read again from given texts, this time with the place of every name. */
export class Snapshot {
  readonly program: Program;
  readonly #files = new Map<string, Extraction<Facts> & { text: string; occurrences: Occurrence[] }>();

  constructor(project: LinkProject<Facts>, texts: ReadonlyMap<string, string>) {
    for (const [path, text] of texts) {
      const occurrences: Occurrence[] = [];
      this.#files.set(path, { ...extract(path, text, occurrences), text, occurrences });
    }
    this.program = new Program(project, {
      paths: project.paths,
      facts: (path) => this.#files.get(path)?.facts ?? project.facts(path),
      symbols: (path) => this.#files.get(path)?.symbols ?? project.symbols(path),
    });
  }

  sitesOf(name: string): Site[] {
    return [...this.#files].flatMap(([file, { text, occurrences }]) => {
      const unit = this.program.unit(file) as Unit;
      return occurrences
        .filter(({ start, end }) => end - start === name.length && text.startsWith(name, start))
        .map((occurrence) => ({ ...occurrence, file, node: unit.at(occurrence.ref) }));
    });
  }

  declarationOf(file: string, id: string): Node | undefined {
    const { symbols = [], facts } = this.#files.get(file) ?? {};
    const ref = facts?.declarations[symbols.findIndex((symbol) => symbol.id === id)];
    return ref === undefined ? undefined : this.program.unit(file)?.at(ref);
  }

  firstSyntaxError(file: string): number | undefined {
    return this.#files.get(file)?.syntaxErrors[0]?.line;
  }
}
