/** Makes a `Language` of a grammar, the handlers that reduce its trees to facts, and the rules that link them. */

import { cached } from "../base/cached.ts";
import type { Extraction, Language } from "../languages/api/language.ts";
import type { Naming } from "../languages/api/naming.ts";
import type { Checks } from "../languages/api/uses.ts";
import type { Problem } from "../model/graph.ts";
import { type Embedded, embeddedParser } from "../syntax/templates/embedded.ts";
import { loadGrammar, type Parse, type Parsed } from "../syntax/tree-sitter/parse.ts";
import type { SyntaxTable } from "../syntax/tree-sitter/table.ts";
import { recordOfTree } from "../syntax/tree-sitter/walk.ts";
import { Collector, type Handlers } from "./extract/collector.ts";
import { finish } from "./extract/finish.ts";
import type { Facts } from "./facts.ts";
import { answersOf } from "./link/answers.ts";
import { linkFile } from "./link/edges.ts";
import { Program } from "./link/program.ts";
import { Resolver } from "./link/resolver.ts";
import type { Rules } from "./link/rules.ts";

const MAX_PROBLEMS = 20;

export interface Grammar {
  /** A path inside a package. */
  wasm: string;
  handlers: Handlers;
  syntax: SyntaxTable;
  /** Rewrites valid code that the grammar cannot read, keeping every offset. Tried only after a syntax error. */
  repair?(text: string): string;
  /** In place of the text and its repair: what to parse, in turn, until one has no error. Each keeps every offset. */
  readings?(text: string, path: string): Iterable<string>;
  /** For a template: finds the code in it, which is all that is parsed. */
  embedded?(text: string): Embedded;
  naming?: Naming;
  checks?: Checks;
  /** Called once for each language of the link group that is met. */
  rules(program: Program, language: string): Rules;
}

export const bundledGrammar = (name: string): string => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;

/** A language and its templates share one grammar, which is costly to load. */
const parsers = new Map<string, Promise<Parse>>();

export function treeSitterLanguage(grammar: Grammar): Language<Facts> {
  const { naming, embedded } = grammar;
  let loading: Promise<Parse> | undefined;
  const parser = () => {
    const plain = cached(parsers, grammar.wasm, () => loadGrammar(grammar.wasm));
    loading ??= plain.then((parse) => (embedded ? embeddedParser(parse, embedded) : parse));
    return loading;
  };
  return {
    async loadExtractor() {
      const parse = await parser();
      return (path, text) => extract(grammar, parse, path, text);
    },
    createLinker(lookups) {
      const program = new Program(lookups, grammar.rules);
      return {
        link(path, only) {
          const file = program.file(path);
          if (!file) return { edges: [], brokenImports: [] };
          program.linking = { file, trace: lookups.trace };
          const links = linkFile(new Resolver(program, program.rulesOf(file)), file, only);
          file.releaseLocals();
          return links;
        },
      };
    },
    answers: answersOf,
    checks: grammar.checks,
    loadUses: async (lookups) => (await import("./link/uses.ts")).useReader(new Program(lookups, grammar.rules)),
    naming,
    loadSpellings:
      naming &&
      (async (lookups) => {
        const [parse, { spellingsReader }] = await Promise.all([parser(), import("./spellings/reader.ts")]);
        const collectNames = (path: string, text: string) => {
          const { collector, ...parsed } = collect(grammar, parse, path, text, []);
          return { collector, comments: recordOf(grammar, text, collector, parsed).syntax.comments };
        };
        return spellingsReader(lookups, { naming, rules: grammar.rules, collect: collectNames });
      }),
  };
}

function collect(
  grammar: Grammar,
  parse: Parse,
  path: string,
  text: string,
  declaredNames?: Collector["declaredNames"],
) {
  const { handlers, repair, readings } = grammar;
  const parsed = bestParse(parse, text, readings?.(text, path) ?? withRepair(text, repair));
  const { root } = parsed;
  const file = new Collector(path, text, root, handlers);
  file.declaredNames = declaredNames;
  // The root's own type is an error when the parser could not recover, so it goes by a fixed name.
  const readRoot = handlers.get("<root>");
  if (readRoot) readRoot(file, root, "value");
  else file.visitAll(root.children);
  return { collector: file, ...parsed };
}

const recordOf = ({ syntax }: Grammar, text: string, { list, declarations }: Collector, parsed: Parsed) =>
  recordOfTree(syntax, text, parsed, list.symbols, declarations);

function extract(grammar: Grammar, parse: Parse, path: string, text: string): Extraction<Facts> {
  const { collector: file, ...parsed } = collect(grammar, parse, path, text);
  const located = (problems: Parsed["gaps"]): Problem[] =>
    problems
      .map(({ at, message }) => ({ line: file.list.lines.lineAt(at), message }))
      .filter(({ line }, index, all) => line !== all[index - 1]?.line)
      .slice(0, MAX_PROBLEMS);
  return {
    symbols: file.list.symbols,
    ...finish(file),
    ...recordOf(grammar, text, file, parsed),
    syntaxErrors: located(parsed.errors),
    gaps: located(parsed.gaps),
  };
}

function* withRepair(text: string, repair: Grammar["repair"]): Iterable<string> {
  yield text;
  if (repair) yield repair(text);
}

const damage = ({ errors }: Parsed) => errors.reduce((sum, { length }) => sum + length, 0);

function bestParse(parse: Parse, text: string, readings: Iterable<string>): Parsed {
  let [best, previous]: [Parsed?, string?] = [];
  for (const reading of readings) {
    if (reading === previous) continue;
    const next = parse(reading, text);
    if (!best || (next.gaps.length <= best.gaps.length && damage(next) < damage(best))) best = next;
    if (best.errors.length === 0) break;
    previous = reading;
  }
  return best ?? parse(text, text);
}
