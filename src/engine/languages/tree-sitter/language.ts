import type { Problem } from "../../model/graph.ts";
import type { Extraction, Language } from "../language.ts";
import { Collector, type Handlers } from "./extract/collector.ts";
import { loadGrammar, type Parse, type Parsed } from "./extract/parse.ts";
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
}

export const bundledGrammar = (name: string): string => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;

export function treeSitterLanguage(grammar: Grammar): Language<Facts> {
  return {
    async loadExtractor() {
      const parse = await loadGrammar(grammar.wasm);
      return (path, text) => extract(grammar, parse, path, text);
    },
    createLinker(project) {
      const program = new Program(project);
      const ownRules = grammar.rules(program);
      // What a resolver remembers of a cycle depends on where it entered, so each file gets a new one.
      return { link: (path) => linkFile(new Resolver(program, ownRules), path) };
    },
  };
}

function extract({ handlers, repair }: Grammar, parse: Parse, path: string, text: string): Extraction<Facts> {
  const { root, errors } = bestParse(parse, text, repair);
  const file = new Collector(path, text, root, handlers);
  // The root's own type is an error when the parser could not recover, so it goes by a fixed name.
  const readRoot = handlers.get("<root>");
  if (readRoot) readRoot(file, root, "value");
  else file.visitAll(root.children);

  const { facts, list } = file;
  const problems = errors.map(({ at, message }): Problem => ({ line: list.lines.lineAt(at), message }));
  const syntaxErrors = problems.filter(({ line }, index) => line !== problems[index - 1]?.line).slice(0, MAX_ERRORS);
  return { symbols: list.symbols, facts, syntaxErrors };
}

function bestParse(parse: Parse, text: string, repair: Grammar["repair"]): Parsed {
  const plain = parse(text, text);
  const repaired = plain.errors.length > 0 && repair ? repair(text) : text;
  if (repaired === text) return plain;
  const second = parse(repaired, text);
  const damage = ({ errors }: Parsed) => errors.reduce((sum, { length }) => sum + length, 0);
  return damage(second) < damage(plain) ? second : plain;
}
