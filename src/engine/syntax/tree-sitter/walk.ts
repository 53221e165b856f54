/** The one walk that gives the syntax record of any tree-sitter grammar, as that language's table directs it. */
import { encloses, type Span, spanAt } from "../../base/spans.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { CallSyntax, FileSyntax, ImportSyntax } from "../../model/syntax.ts";
import { Lexed, type Prose } from "../prose.ts";
import { recordOf, type SyntaxRecord } from "../record.ts";
import type { Layout } from "../tokens.ts";
import { callsReader } from "./calls.ts";
import { type Ancestry, type DeclaredAt, declarationReader } from "./declarations.ts";
import type { Syntax } from "./node.ts";
import type { Parsed } from "./parse.ts";
import { byType, passes, type SyntaxTable, type Test, typesIn } from "./table.ts";

/** All that every index asks about a type of node, so that the walk looks each node up once. */
interface Role {
  isString?: boolean;
  branch?: Test;
  deferred?: Test;
  /** It may be an import or a test. */
  isWanted?: boolean;
  mayBeCall?: boolean;
}

interface Wanted {
  node: Syntax;
  parent: Syntax;
  runsAtLoad: boolean;
}

type Walker = ReturnType<typeof walkerFor>;
const walkers = new WeakMap<SyntaxTable, Walker>();

function walkerFor(table: SyntaxTable) {
  const imports = byType(table.imports);
  const calls = byType(table.calls);
  const roles = new Map<string, Role>();
  const give = (type: string, role: Role) => roles.set(type, { ...roles.get(type), ...role });
  for (const type of typesIn(table.strings)) give(type, { isString: true });
  for (const [type, branch] of byType(table.branches)) give(type, { branch });
  for (const [type, deferred] of byType(table.deferred)) give(type, { deferred });
  for (const type of [...imports.keys(), ...(table.tests ? calls.keys() : [])]) give(type, { isWanted: true });
  for (const type of calls.keys()) give(type, { mayBeCall: true });
  return {
    roles,
    imports,
    calls,
    interpolations: typesIn(table.interpolations),
    stringParts: typesIn(table.stringParts),
    statements: byType(table.statements),
    ...declarationReader(table),
    ...callsReader(table),
  };
}

/** `declarations` has the places that declare each of the `symbols`. */
export function recordOfTree(
  table: SyntaxTable,
  text: string,
  { root, comments, texts = [] }: Pick<Parsed, "root" | "comments" | "texts">,
  symbols: readonly CodeSymbol[],
  declarations: readonly DeclaredAt[][],
): SyntaxRecord {
  const walker = walkers.get(table) ?? walkerFor(table);
  walkers.set(table, walker);
  const { prose, branches, wanted, called } = survey(walker, root, comments);
  for (const span of texts) prose.strings.push(span);
  const lexed = new Lexed(text, table.prose?.(text) ?? prose);
  const ancestries = declarations.map((places) => places.map((place) => walker.ancestryOf(root, place)));
  const imports = wanted.flatMap((one) => importsAt(walker, one, lexed));
  return recordOf(lexed, symbols, {
    branches,
    imports,
    directives: table.directives?.(root, lexed),
    heads: ancestries.map(([first]) => walker.headOf(first as Ancestry)),
    testBlocks: wanted.flatMap(({ node, parent }) => {
      const called = table.tests && walker.calls.get(node.type)?.(node, parent, lexed);
      return called?.flatMap((one) => walker.testOf(node, one, lexed) ?? []) ?? [];
    }),
    statements: statementsOf(table, walker, root, ancestries.flat(), imports),
    calls: () => callsIn(walker, called, lexed),
    headers: () => ancestries.map((places) => places.flatMap((place) => walker.headersOf(place, lexed))),
    layout: () => layoutOf(table, root, lexed),
  });
}

function survey({ roles, interpolations, stringParts }: Walker, root: Syntax, comments: Span[]) {
  const prose: Prose = { comments, strings: [] };
  const branches: number[] = [];
  const wanted: Wanted[] = [];
  /** Each node that may be a call, then its parent. */
  const called: Syntax[] = [];

  function visit(node: Syntax, parent: Syntax, runsAtLoad: boolean): void {
    const role = roles.get(node.type);
    let insideRuns = runsAtLoad;
    if (role) {
      if (role.mayBeCall) called.push(node, parent);
      if (role.isString) {
        prose.strings.push(node);
        visitString(node, runsAtLoad);
        return;
      }
      if (passes(role.branch, node, parent)) branches.push(node.start);
      if (role.isWanted) wanted.push({ node, parent, runsAtLoad });
      if (passes(role.deferred, node, parent)) insideRuns = false;
    }
    for (const child of node.children) visit(child, node, insideRuns);
  }

  function visitString(node: Syntax, runsAtLoad: boolean): void {
    const holdsCode = interpolations.has(node.type);
    for (const child of node.children) {
      const isCode = holdsCode ? !stringParts.has(child.type) : interpolations.has(child.type) && !child.first;
      if (isCode) {
        prose.holes ??= [];
        prose.holes.push(child);
        visit(child, node, runsAtLoad);
      } else visitString(child, runsAtLoad);
    }
  }

  visit(root, root, true);
  return { prose, branches, wanted, called };
}

function importsAt({ imports }: Walker, { node, parent, runsAtLoad }: Wanted, lexed: Lexed): ImportSyntax[] {
  const found = imports.get(node.type)?.(node, parent, lexed) ?? [];
  return found.map(({ span = node, ...rest }) => ({ start: span.start, end: span.end, ...rest, runsAtLoad }));
}

function statementsOf(table: SyntaxTable, walker: Walker, root: Syntax, declared: Ancestry[], imports: Span[]) {
  if (!table.statements) return [];
  const inert = new Set(declared.map(({ nodes, own }) => nodes[own - 1]));
  for (const span of imports) {
    const statement = spanAt(root.children, span.start);
    // But for its semicolon.
    if (statement && encloses({ start: span.start, end: span.end + 1 }, statement)) inert.add(statement);
  }
  return root.children
    .filter((node) => !inert.has(node) && passes(walker.statements.get(node.type), node, root))
    .map((node): FileSyntax["statements"][number] => ({
      start: node.start,
      end: node.end,
      isMainGuard: table.isMainGuard?.(node) || undefined,
    }));
}

function forEachNode(node: Syntax, visit: (node: Syntax, parent: Syntax) => void, parent = node): void {
  visit(node, parent);
  for (const child of node.children) forEachNode(child, visit, node);
}

function callsIn({ calls: readers, callOf }: Walker, nodes: Syntax[], lexed: Lexed): CallSyntax[] {
  const calls: CallSyntax[] = [];
  for (let at = 0; at < nodes.length; at += 2) {
    const node = nodes[at] as Syntax;
    const parent = nodes[at + 1] as Syntax;
    for (const called of readers.get(node.type)?.(node, parent, lexed) ?? []) calls.push(callOf(node, called, lexed));
  }
  return calls;
}

function layoutOf(table: SyntaxTable, root: Syntax, lexed: Lexed): Layout {
  const sequences = typesIn(table.sequences);
  const indented = typesIn(table.indented);
  const bare = byType(table.bare);
  const tuples = byType(table.tuples);
  const words = byType(table.words);
  const found = {
    statementEnds: table.lineEnds?.(lexed.text) ?? [],
    blocks: [] as Span[],
    bare: [] as Span[],
    tuples: [] as Span[],
    words: [] as Span[],
  };
  forEachNode(root, (node, parent) => {
    const { type } = node;
    if (sequences.has(type)) for (const { end } of node.children) found.statementEnds.push(end);
    if (indented.has(type)) found.blocks.push(node);
    if (passes(tuples.get(type), node, parent)) found.tuples.push(node);
    const inner = bare.get(type)?.(node, parent, lexed);
    if (inner) found.bare.push(inner);
    const word = words.get(type)?.(node, parent, lexed);
    if (word) found.words.push(word);
  });
  return { ...found, quotesAreAlike: table.quotesAreAlike };
}
