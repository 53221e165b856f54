/** Finds single tests in the syntax record: declarations with a mark, and calls with a block. */

import { LineMap } from "../../../base/line-map.ts";
import { masked } from "../../../base/secrets/mask.ts";
import { blank, encloses } from "../../../base/spans.ts";
import { type CodeSymbol, isCallable } from "../../../model/graph.ts";
import type { SymbolSyntax, TestBlock } from "../../../model/syntax.ts";
import type { Block, TestCase, TestSource } from "./testing.ts";

const TEST_FOLDER = /(^|\/)(tests?|__tests__|specs?|e2e|testdata|__mocks__|__fixtures__|androidTest|integrationTest)\//;
const SUPPORT = /(^|[/_.-])(fixtures?|helpers?|support|utils?|setup|common|mocks?|testdata|d)[/_.]/;

export const isInTestFolder = (path: string): boolean => TEST_FOLDER.test(path);

/** For runners that take every file of a test folder: in one, and not named like a helper. */
export const isTestByFolder = (path: string): boolean =>
  isInTestFolder(path) && !SUPPORT.test(path.slice(path.search(TEST_FOLDER)));

export type Declaration = CodeSymbol & SymbolSyntax;

/** Nothing for what is no test. */
type Verdict = Pick<TestCase, "needsWholeFile" | "isSkipped"> | undefined;

export const declarationsIn = ({ symbols, syntax }: TestSource): Declaration[] =>
  symbols.map((symbol, at) => ({
    modifiers: [],
    decorators: [],
    bases: [],
    branches: 0,
    ...syntax.symbols[at],
    ...symbol,
  }));

/** The names of its decorators, each without what qualifies it: `Test` for `@org.junit.Test`. */
export const marksOf = ({ decorators }: Declaration): string[] =>
  decorators.map(({ name }) => name.replace(/^.*[.:\\]/, ""));

export const hasMark = (declaration: Declaration, mark: RegExp): boolean =>
  marksOf(declaration).some((name) => mark.test(name));

/** The classes at a file's top level, or in its namespaces. */
export function outerClassesIn({ symbols }: TestSource): string[] {
  const classes = symbols.filter(({ kind }) => kind === "class");
  const ids = new Set(classes.map(({ id }) => id));
  return classes.filter(({ parent = "" }) => !ids.has(parent)).map(({ name }) => name);
}

/** For the few facts that the syntax record lacks. Offsets stay the same. */
export function withoutComments({ text, syntax }: TestSource): string {
  let code = "";
  for (const { start, end } of syntax.comments) code += text.slice(code.length, start) + blank(text.slice(start, end));
  return code + text.slice(code.length);
}

/** Tests that are functions or methods, as in `@Test void adds() {}`. `containers` has the outermost first. */
export function declaredCases(
  source: TestSource,
  judge: (declaration: Declaration, containers: Declaration[]) => Verdict,
): TestCase[] {
  const declarations = declarationsIn(source);
  const byId = new Map(declarations.map((declaration) => [declaration.id, declaration]));
  const blockOf = ({ name, line, startLine, endLine }: CodeSymbol): Block => ({ name, line, startLine, endLine });
  return declarations.filter(isCallable).flatMap((declaration) => {
    const containers: Declaration[] = [];
    for (let outer = byId.get(declaration.parent ?? ""); outer; outer = byId.get(outer.parent ?? ""))
      containers.unshift(outer);
    const verdict = containers.some(isCallable) ? undefined : judge(declaration, containers);
    return verdict ? { ...blockOf(declaration), suites: containers.map(blockOf), ...verdict } : [];
  });
}

/** Tests that are calls with a block, as in `it("adds", () => {})`, which the graph has no symbol for. */
export function blockCases(
  { path, text, syntax }: TestSource,
  judge: (test: TestBlock, suites: TestBlock[]) => NonNullable<Verdict>,
): TestCase[] {
  const lines = new LineMap(text);
  function blockOf({ title, titleSpan, callee, start, end }: TestBlock): Block {
    const name = title ?? (titleSpan ? masked(text.slice(titleSpan.start, titleSpan.end), path) : callee);
    const line = lines.lineAt(start);
    return { name, line, startLine: line, endLine: lines.lineAt(end - 1) };
  }
  const cases: TestCase[] = [];
  let around: TestBlock[] = [];
  for (const block of syntax.testBlocks) {
    around = around.filter((outer) => encloses(outer, block));
    // A test inside a test runs only with the outer one.
    if (!block.isSuite && around.every(({ isSuite }) => isSuite))
      cases.push({ ...blockOf(block), suites: around.map(blockOf), ...judge(block, around) });
    around.push(block);
  }
  return cases;
}
