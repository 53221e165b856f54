import type { CodeSymbol } from "../../../model/graph.ts";
import { isCallable } from "../../../model/graph.ts";
import type { Block, TestCase, TestSource } from "./testing.ts";

const TEST_FOLDER = /(^|\/)(tests?|__tests__|specs?|e2e|testdata|__mocks__|__fixtures__|androidTest|integrationTest)\//;
const SUPPORT = /(^|[/_.-])(fixtures?|helpers?|support|utils?|setup|common|mocks?|testdata|d)[/_.]/;
const ATTRIBUTE_OR_COMMENT = /^\s*(@|#\[|\[|\/[/*]|\*)/;

export const isInTestFolder = (path: string): boolean => TEST_FOLDER.test(path);

/** For runners that take every file of a test folder: in one, and not named like a helper. */
export const isTestByFolder = (path: string): boolean =>
  isInTestFolder(path) && !SUPPORT.test(path.slice(path.search(TEST_FOLDER)));

export interface Declared {
  symbol: CodeSymbol;
  /** Outermost first. */
  containers: CodeSymbol[];
  /** Its attributes and the comment above it, down to the line of its name. */
  header(): string;
}

/** Tests that are functions or methods, as in `@Test void adds() {}`. */
export function declaredCases({ lines, symbols }: TestSource, isTest: (declared: Declared) => boolean): TestCase[] {
  const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  const blockOf = ({ name, line, startLine, endLine }: CodeSymbol): Block => ({ name, line, startLine, endLine });
  return symbols.filter(isCallable).flatMap((symbol) => {
    const containers: CodeSymbol[] = [];
    for (let outer = byId.get(symbol.parent ?? ""); outer; outer = byId.get(outer.parent ?? ""))
      containers.unshift(outer);
    const header = () => headerOf(lines, symbol);
    if (containers.some(isCallable) || !isTest({ symbol, containers, header })) return [];
    return { ...blockOf(symbol), suites: containers.map(blockOf) };
  });
}

function headerOf(lines: string[], { startLine, line }: CodeSymbol): string {
  // A line above that ends a declaration of its own, such as `@Test void a() {}`, is not this one's.
  const belongs = (text = "") => ATTRIBUTE_OR_COMMENT.test(text) && !/[};]\s*$/.test(text);
  let first = startLine - 1;
  while (belongs(lines[first - 1])) first--;
  return lines.slice(first, line).join("\n");
}

export interface Opening {
  name: string;
  isSuite: boolean;
}

const CLOSER = /^\s*(\}|\)|end\b)/;
const REOPENS = /([({[,`]|=>)\s*$/;

/**
 * Tests that are calls with a block, as in `it("adds", () => {})`, which the graph has no symbol for. A block ends with
 * the first closing line that is indented as it is, or else before the next block that is indented no deeper.
 */
export function blockCases(lines: string[], openingAt: (index: number) => Opening | undefined): TestCase[] {
  const cases: TestCase[] = [];
  const open: { block: Block; indent: number; isSuite: boolean }[] = [];
  function close(indent: number, endLine: number): void {
    for (let last = open.at(-1); last && last.indent >= indent; last = open.at(-1)) {
      last.block.endLine = endLine;
      open.pop();
    }
  }
  for (const [index, text] of lines.entries()) {
    const [indent, line] = [text.search(/\S/), index + 1];
    const opening = openingAt(index);
    if (!opening) {
      if (indent === open.at(-1)?.indent && CLOSER.test(text) && !REOPENS.test(text)) close(indent, line);
      continue;
    }
    close(indent, line - 1);
    // A test inside a test runs only with the outer one.
    if (open.some(({ isSuite }) => !isSuite)) continue;
    const suites = open.map(({ block }) => block);
    const block = { name: opening.name, line, startLine: line, endLine: lines.length, suites };
    if (!opening.isSuite) cases.push(block);
    if (/([)}];?|\bend)\s*$/.test(text)) block.endLine = line;
    else open.push({ block, indent, isSuite: opening.isSuite });
  }
  return cases;
}
