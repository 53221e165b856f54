import type { CodeSymbol } from "../model/graph.ts";
import { isInTestFolder, isTestByFolder } from "./api/testing/cases.ts";
import type { Testing } from "./api/testing/testing.ts";
import { languageOf } from "./registry.ts";

/** For a language that does not describe its tests: `test_cart.x`, `cart_test.x`, `CartTests.x`. */
const TEST_NAME = /(^|\/)(test_[^/]*|tests|[^/]*([._-](tests?|spec|unittest)|Tests?))\.\w+$/;

export const testingOf = (path: string): Testing | undefined => languageOf(path)?.testing;

/** A file that a test runner would run, as far as its path tells. */
export function isTestFile(path: string): boolean {
  const language = languageOf(path);
  if (language?.testing) return language.testing.isTestFile(path);
  return language !== undefined && language.tier !== "data" && (TEST_NAME.test(path) || isTestByFolder(path));
}

export const isInlineTest = (symbol: CodeSymbol): boolean => testingOf(symbol.file)?.isInlineTest?.(symbol) === true;

/** Tests, and the helpers and fixtures beside them. */
export const isTestPath = (path: string): boolean => isInTestFolder(path) || isTestFile(path);

export const isTestCode = (symbol: CodeSymbol): boolean => isTestPath(symbol.file) || isInlineTest(symbol);
