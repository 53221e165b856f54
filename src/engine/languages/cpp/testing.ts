import { isTestByFolder } from "../api/testing/cases.ts";
import type { Testing } from "../api/testing/testing.ts";

const TEST_NAME = /(^|\/)(test_[^/]*|tests|[^/]*([_-](tests?|spec|unittest)|Tests?|TestCase))\.\w+$/;
const COMPILED = /\.(c|cc|cpp|cxx)$/;

/** The build decides which program a test ends up in, so there are no commands. */
export const testing: Testing = {
  isTestFile: (path) => COMPILED.test(path) && (TEST_NAME.test(path) || isTestByFolder(path)),
};
