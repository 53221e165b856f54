import type { CodeSymbol } from "../model/graph.ts";

const TEST_FOLDER = /(^|\/)(tests?|__tests__|specs?|e2e|testdata|__mocks__|__fixtures__|androidTest|integrationTest)\//;
const TEST_NAMES = [
  /[._-](test|spec|test-d|e2e|cy)\.[cm]?[jt]sx?$/,
  /(^|\/)test\.[cm]?[jt]sx?$/,
  /(^|\/)(test_[^/]*|tests)\.(py|rb|rs|sh|bash|c|cc|cpp|cxx)$/,
  /[_-](tests?|spec|unittest)\.(py|go|rb|rs|sh|bash|c|cc|cpp|cxx)$/,
  /(Tests?|TestCase)\.(java|kt|scala|cc|cpp|cxx)$/,
  /(Spec|Suite)\.scala$/,
];
/** In a test folder these are tests too. The other languages' runners go by name alone. */
const TEST_NAMES_IN_FOLDER =
  /(\.([cm]?[jt]sx?|rs|sh|bash|c|cc|cpp|cxx)|(Spec|Suite|IT|\/Test[A-Z]\w*)\.(java|kt|scala))$/;
const SUPPORT = /(^|[/_.-])(fixtures?|helpers?|support|utils?|setup|common|mocks?|testdata|d)[/_.]/;
/** Rust keeps unit tests in a module of the file that they test. */
const INLINE_TESTS = /\.rs#(.*\.)?tests?(\.|$)/;

const hasTestName = (path: string): boolean => TEST_NAMES.some((pattern) => pattern.test(path));

/** A file that a test runner would run, as far as its path tells. */
export function isTestFile(path: string): boolean {
  if (hasTestName(path)) return true;
  const folder = path.search(TEST_FOLDER);
  return folder >= 0 && TEST_NAMES_IN_FOLDER.test(path) && !SUPPORT.test(path.slice(folder));
}

export const isInlineTest = (symbol: CodeSymbol): boolean => INLINE_TESTS.test(symbol.id);

/** Tests, and the helpers and fixtures beside them. */
export const isTestPath = (path: string): boolean => TEST_FOLDER.test(path) || hasTestName(path);

export const isTestCode = (symbol: CodeSymbol): boolean => isTestPath(symbol.file) || isInlineTest(symbol);
