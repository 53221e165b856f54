import { escapedForPattern } from "../../base/words.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { symbolAt } from "../graph/enclosing.ts";

const COMMENT = /^\s*(\/\/|\/?\*|#(?![\w[]))/;
/** A string with `{` may hold code. The last form is a key, as in `{ name: 1 }`. */
const STRING_OR_COMMENT = /"(?:\\.|[^"\\{])*"|'(?:\\.|[^'\\{])*'|\s(?:\/\/|#) .*|(?<=[{,]\s*|^\s*)\w+: /g;
/** Docstrings and block comments. */
const PROSE = /^[ \t]*(?:r?"""[\s\S]*?"""|\/\*[\s\S]*?\*\/)/gm;
const WORD = /[\p{ID_Continue}$]+/gu;

export interface Place {
  /** The innermost symbol around it, or its file. */
  user: CodeSymbol;
  line: number;
}

/** Finds uses in the text, for a symbol that no edge can lead to any more. */
export class Mentions {
  readonly #project: Project;
  readonly #graph: Graph;
  readonly #byFile = new Map<string, Map<string, number[]>>();

  constructor(project: Project, graph: Graph) {
    this.#project = project;
    this.#graph = graph;
  }

  /** The lines of `files` that name `symbol`, other than those that the graph binds to a namesake. */
  of(symbol: CodeSymbol, files: Iterable<string>, knownUsers: ReadonlySet<string>): Place[] {
    const project = this.#project;
    const longest = symbol.name.match(WORD)?.sort((a, b) => b.length - a.length)[0] ?? "";
    const places = [...new Set(files)].flatMap((file) =>
      (this.#wordsIn(file).get(longest) ?? []).flatMap((line) => {
        const user = symbolAt(project, file, line) ?? project.symbol(file);
        return user ? { user, line } : [];
      }),
    );
    if (places.length === 0) return [];
    const meansAnother = this.#namesakesOf(symbol, knownUsers);
    return places.filter((place) => !meansAnother(place));
  }

  /** Whether a file seems to declare a variable or parameter of this name: `const a`, `for a in`, `a =`, `(a: T`. */
  bindsLocally(file: string, name: string): boolean {
    const word = escapedForPattern(name);
    const binding = new RegExp(
      String.raw`\b(const|let|var|val|for|as)\s+${word}\b|^\s*${word}\s*:?=[^=>]|[(,]\s*${word}\??:\s`,
      "m",
    );
    return this.#project.files.has(file) && binding.test(this.#project.read(file));
  }

  #wordsIn(file: string): Map<string, number[]> {
    const known = this.#byFile.get(file);
    if (known) return known;
    const words = new Map<string, number[]>();
    const text = this.#project.files.has(file) ? this.#project.read(file) : "";
    for (const [index, content] of text
      .replace(PROSE, (prose) => prose.replace(/[^\r\n]+/g, ""))
      .split(/\r\n?|\n/)
      .entries()) {
      const held = COMMENT.test(content) ? [] : new Set(content.replace(STRING_OR_COMMENT, " ").match(WORD));
      for (const word of held) {
        if (!words.has(word)) words.set(word, []);
        words.get(word)?.push(index + 1);
      }
    }
    this.#byFile.set(file, words);
    return words;
  }

  /** A place means a namesake if it declares one or has an edge to one. An import or a new use does if any line of its file has. */
  #namesakesOf({ id, name, parent, file }: CodeSymbol, knownUsers: ReadonlySet<string>): (place: Place) => boolean {
    const [lines, importers, declarers] = [new Set<string>(), new Set<string>(), new Set<string>()];
    for (const namesake of this.#project.symbolsNamed(name)) {
      lines.add(`${namesake.file}:${namesake.line}`);
      if (parent === file && namesake.parent === namesake.file && namesake.id !== id) declarers.add(namesake.file);
      for (const edge of namesake.id === id ? [] : this.#graph.boundTo(namesake.id)) {
        const user = edge.certain ? this.#project.symbol(edge.source)?.file : undefined;
        if (user) importers.add(user);
        for (const line of user ? edge.lines : []) lines.add(`${user}:${line}`);
      }
    }
    return ({ user, line }) =>
      declarers.has(user.file) ||
      lines.has(`${user.file}:${line}`) ||
      ((user.kind === "file" || !knownUsers.has(user.id)) && importers.has(user.file));
  }
}
