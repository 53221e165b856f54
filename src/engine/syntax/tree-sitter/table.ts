/** How a language tells the shared walker what the nodes of its grammar mean. A string lists node types, separated by spaces. */
import type { Span } from "../../base/spans.ts";
import type { Argument, CallSyntax, ImportSyntax } from "../../model/syntax.ts";
import type { Lexed, Prose } from "../prose.ts";
import type { WrittenParameter } from "../record.ts";
import type { Syntax } from "./node.ts";

/** Each key lists node types. */
export type ByType<Value> = Record<string, Value>;
export type Reader<Result> = (node: Syntax, parent: Syntax, lexed: Lexed) => Result | undefined;
/** `true` for every node of the type. */
export type Test = true | ((node: Syntax, parent: Syntax) => boolean | undefined);

export interface SyntaxTable {
  strings?: string;
  /** The nodes in a string whose children are code. One without children is code itself. */
  interpolations?: string;
  /** The children of those that are text all the same. */
  stringParts?: string;
  /** In place of the tree's comments and strings, where the grammar is given a text without them. */
  prose?(text: string): Prose;
  /** Each further path through the code. */
  branches: ByType<Test>;

  /** The nodes around a declaration that belong to it, such as one that adds decorators. */
  wrappers?: string;
  /** The tokens that are modifiers. So are those in a node whose type ends in `modifiers`. */
  keywords?: string;
  /** The nodes that are modifiers, besides those whose type ends in `modifier`. */
  modifiers?: string;
  /** They stand in a declaration, among its modifiers, or before it. */
  decorators?: ByType<Test>;
  /** The nodes that hold several decorators. */
  decoratorLists?: string;
  bases?: ByType<(node: Syntax) => (Span | undefined)[]>;
  /** `outer` are the nodes around it, innermost first. */
  headers: ByType<(node: Syntax, outer: Syntax[]) => WrittenHeader | undefined>;

  calls: ByType<Reader<Called[]>>;
  /** What an argument is, if not just a value. */
  arguments?: ByType<(node: Syntax) => Given | undefined>;
  /** Calls with a block that are tests or suites, by their dotted names. `blocks` are the arguments that count as one. */
  tests?: { cases: RegExp; suites: RegExp; blocks?: string };

  imports?: ByType<Reader<Imported[]>>;
  /** What does not run when the file is loaded. */
  deferred?: ByType<Test>;
  directives?(root: Syntax, lexed: Lexed): string[];
  /** The nodes that run something at the top level, unless they declare or import. */
  statements?: ByType<Test>;
  isMainGuard?(statement: Syntax): boolean;

  /** The nodes whose children are statements, in a language that needs no semicolon. */
  sequences?: string;
  /** Where a line break ends something that the grammar does not see, such as a directive. */
  lineEnds?(text: string): number[];
  /** The blocks that indentation marks. */
  indented?: string;
  /** What needs no parentheses where it stands. */
  bare?: ByType<Reader<Span>>;
  /** The lists whose last comma counts. */
  tuples?: ByType<Test>;
  /** What is one token, whatever signs it holds. */
  words?: ByType<Reader<Span>>;
  /** A string means the same between either kind of quote. */
  quotesAreAlike?: boolean;
}

export interface WrittenHeader {
  parameters: WrittenParameter[];
  result?: Span;
  body?: Span;
}

export interface Called {
  /** The whole call, if it is not the node. */
  span?: Span;
  name: Syntax;
  receiver?: Span;
  form?: CallSyntax["form"];
  given: (Syntax | Given)[];
  trailing?: (Syntax | Given)[];
}

export interface Given extends Pick<Argument, "name" | "spread" | "literal"> {
  node: Span;
  value?: Span;
}

export interface Imported extends Pick<ImportSyntax, "from" | "names" | "isForwarded"> {
  /** The whole import, if it is not the node. */
  span?: Span;
}

export const typesIn = (types = ""): Set<string> => new Set(types.split(" "));

export const byType = <Value>(table: ByType<Value> = {}): Map<string, Value> =>
  new Map(Object.entries(table).flatMap(([types, value]) => types.split(" ").map((type) => [type, value])));

export const passes = (test: Test | undefined, node: Syntax, parent: Syntax): boolean =>
  test === true || test?.(node, parent) === true;

export const hasToken =
  (...tokens: string[]) =>
  (node: Syntax): boolean =>
    node.tokens.some((token) => tokens.includes(token));

/** From the start of one node to the end of another. */
export const reach = (first: Span | undefined, last = first): Span | undefined =>
  first && last && { start: first.start, end: last.end };

/** One name of an import. */
export const importedName = (name: Syntax, local = name.text) => ({ name: name.text, local, at: name.start });

/** The whole module under the name `local`, or with `*` all of its names. */
export const wholeModule = ({ start }: Span, local = "*") => ({ name: "*", local, at: start });

/** Splits a name such as `shelf::Crate<Book>` into its last part and what stands before it. */
export interface Paths {
  /** Nodes whose last child is the name, and whose first is what it is selected from. */
  selections: string;
  /** Nodes that stand for their first child, such as a name with type arguments. */
  instances?: string;
  names: string;
}

/** Reads callees by a language's `paths`. It gives no call for what has no name, such as the result of another call. */
export function callReader({ selections, instances, names }: Paths) {
  const isSelection = typesIn(selections);
  const isInstance = typesIn(instances);
  const isName = typesIn(names);
  return (callee: Syntax | undefined, rest: Omit<Called, "name">): Called[] => {
    let name = callee;
    let { receiver } = rest;
    while (name && !isName.has(name.type)) {
      if (isInstance.has(name.type)) name = name.first;
      else if (isSelection.has(name.type)) {
        if (name.children.length > 1) receiver = reach(receiver ?? name.first, name.children.at(-2));
        name = name.last;
      } else return [];
    }
    return name ? [{ ...rest, name, receiver }] : [];
  };
}
