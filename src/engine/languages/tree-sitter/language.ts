import type { Problem } from "../../model/graph.ts";
import type { Language, SurfacePart } from "../language.ts";
import { Collector, type Handlers } from "./extract/collector.ts";
import { loadGrammar, type Parse, type Parsed } from "./extract/parse.ts";
import { surfaceOf } from "./extract/surface.ts";
import type { Facts } from "./facts.ts";
import { linkFile } from "./link/edges.ts";
import { Program } from "./link/program.ts";
import { Resolver } from "./link/resolver.ts";
import type { Rules } from "./link/rules.ts";

const MAX_ERRORS = 20;

export interface Grammar {
  /** A path inside a package. */
  wasm: string;
  handlers: Handlers;
  /** Rewrites valid code that the grammar cannot read, keeping every offset. Tried only after a syntax error. */
  repair?(text: string): string;
  rules(program: Program): Rules;
  /** Without it, or when it gives nothing, the whole file is one part. */
  surface?(file: Collector, text: string): SurfacePart[] | undefined;
}

export const bundledGrammar = (name: string): string => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;

export async function loadLanguage({ wasm, handlers, repair, rules, surface }: Grammar): Promise<Language<Facts>> {
  const parse = await loadGrammar(wasm);
  return {
    extract(path, text) {
      const { root, errors } = bestParse(parse, text, repair);
      const file = new Collector(path, text, root, handlers);
      // The root's own type is an error when the parser could not recover, so it goes by a fixed name.
      const readRoot = handlers.get("<root>");
      if (readRoot) readRoot(file, root, "value");
      else file.visitAll(root.children);

      const { facts, list } = file;
      const problems = errors.map(({ at, message }): Problem => ({ line: list.lines.lineAt(at), message }));
      const syntaxErrors = problems
        .filter(({ line }, index) => line !== problems[index - 1]?.line)
        .slice(0, MAX_ERRORS);
      const parts = surface?.(file, text) ?? surfaceOf(facts, list.symbols);
      return { symbols: list.symbols, facts, syntaxErrors, surface: parts };
    },
    createLinker(project) {
      const program = new Program(project);
      const ownRules = rules(program);
      // What a resolver remembers of a cycle depends on where it entered, so each file gets a new one.
      return { link: (path) => linkFile(new Resolver(program, ownRules), path) };
    },
  };
}

function bestParse(parse: Parse, text: string, repair: Grammar["repair"]): Parsed {
  const plain = parse(text, text);
  const repaired = plain.errors.length > 0 && repair ? repair(text) : text;
  if (repaired === text) return plain;
  const second = parse(repaired, text);
  const damage = ({ errors }: Parsed) => errors.reduce((sum, { length }) => sum + length, 0);
  return damage(second) < damage(plain) ? second : plain;
}
