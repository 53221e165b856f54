/** The syntax record of a module or a component, from the trees that its extraction has parsed. */
import type { Node } from "oxc-parser";
import type { Span } from "../../../base/spans.ts";
import type { CallSyntax, FileSyntax } from "../../../model/syntax.ts";
import { Lexed } from "../../../syntax/prose.ts";
import { recordOf, type SyntaxRecord } from "../../../syntax/record.ts";
import type { Layout } from "../../../syntax/tokens.ts";
import type { SymbolList } from "../../api/symbol-list.ts";
import { requiredBy } from "../extract/syntax.ts";
import { callsOf } from "./calls.ts";
import { declarationAt, headersOf, headOf } from "./declarations.ts";
import { forEachNode, spanOf } from "./nodes.ts";
import { Survey } from "./survey.ts";

/** What has been parsed of one file. */
export class Trees {
  /** The statements of its scripts. */
  body: Node[] = [];
  /** The expressions of its template. */
  readonly fragments: Node[] = [];
  comments: Span[] = [];
  /** In markup: the text between tags, then the quoted values of attributes, and the code inside either. */
  readonly texts: Span[] = [];
  readonly values: Span[] = [];
  readonly code: Span[] = [];
  readonly elements: ((lexed: Lexed) => CallSyntax)[] = [];
}

const DECLARES = /Declaration$|^(TS|Empty)/;
const EXPORTS = /^(module\.exports|exports\.|[\w$]+\.prototype\b)/;
const MAIN_GUARD = /\b(require \. main|import \. meta \. (main|url|filename))\b/;

export function recordOfTrees(text: string, list: SymbolList, trees: Trees, erasesImports: boolean): SyntaxRecord {
  const { symbols, lines } = list;
  const body = trees.body.toSorted((a, b) => a.start - b.start);
  const roots = body.concat(trees.fragments);
  const { strings, markup, branches, imports, testBlocks, values, calls } = new Survey(text, roots);
  const lexed = new Lexed(text, {
    comments: trees.comments,
    strings: strings.concat(trees.texts, trees.values),
    holes: trees.elements.length + trees.code.length > 0 ? trees.code : undefined,
  });
  const declared = new Set(body.filter(({ type }) => type === "ImportDeclaration").map(({ start }) => start));
  for (const one of erasesImports ? imports : []) {
    const isUnused = one.names.length > 0 && !one.names.some(({ local }) => values.has(local));
    if (one.runsAtLoad && isUnused && declared.has(one.start)) one.isErasable = true;
  }
  const declarations = symbols.map((symbol) =>
    declarationAt(body, symbol, (lines.startOf(symbol.line) ?? 0) + symbol.column - 1),
  );
  return recordOf(lexed, symbols, {
    branches,
    imports,
    testBlocks,
    directives: body.flatMap((node) => ("directive" in node && node.directive) || []),
    statements: body.flatMap((node) => statementOf(node, lexed) ?? []),
    heads: declarations.map(headOf),
    calls: () => [...callsOf(calls), ...trees.elements.map((element) => element(lexed))],
    headers: () => symbols.map((symbol, at) => headersOf(declarations[at] ?? [], symbol, lexed)),
    layout: () => ({ ...layoutOf(body, roots), markup: markup.concat(trees.texts), quotesAreAlike: true }),
  });
}

function statementOf(node: Node, lexed: Lexed): FileSyntax["statements"][number] | undefined {
  if (DECLARES.test(node.type)) return undefined;
  if (node.type === "ExpressionStatement") {
    const { expression, directive } = node;
    const isExport = expression.type === "AssignmentExpression" && EXPORTS.test(lexed.textOf(expression.left));
    if (directive || isExport || requiredBy(expression) !== undefined) return undefined;
  }
  const isMainGuard = node.type === "IfStatement" && MAIN_GUARD.test(lexed.spaced(node.test));
  return { ...spanOf(node), isMainGuard: isMainGuard || undefined };
}

function layoutOf(body: Node[], roots: Node[]): Layout {
  const statementEnds = body.map(({ end }) => end);
  const bare: Span[] = [];
  forEachNode(roots, (node) => {
    for (const { end } of statementsIn(node)) statementEnds.push(end);
    for (const inner of bareIn(node)) if (inner && inner.type !== "SequenceExpression") bare.push(inner);
  });
  return { statementEnds, bare };
}

function statementsIn(node: Node): (Node | Span)[] {
  if (node.type === "SwitchCase") return node.consequent;
  if (node.type === "TSTypeLiteral") return node.members;
  if (node.type === "IfStatement") return [node.consequent];
  return "body" in node && Array.isArray(node.body) ? node.body : [];
}

/** Where formatters add parentheses, and drop them. */
function bareIn(node: Node): (Node | null | undefined)[] {
  switch (node.type) {
    case "ReturnStatement":
    case "ThrowStatement":
      return [node.argument];
    case "VariableDeclarator":
      return [node.init];
    case "AssignmentExpression":
      return [node.right];
    case "LogicalExpression":
      return node.right.type.startsWith("JSX") ? [node.right] : [];
    case "ConditionalExpression":
      return [node.consequent, node.alternate];
    case "ArrowFunctionExpression":
      return [
        node.params.length === 1 ? node.params[0] : null,
        node.body.type === "ObjectExpression" ? null : node.body,
      ];
    default:
      return [];
  }
}
