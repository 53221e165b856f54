// func TestHoist(t *testing.T) { ... }

import { posix } from "node:path";
import { encloses } from "../../base/spans.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { declaredCases } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { Test, Testing, TestProject, TestSource } from "../api/testing/testing.ts";
import { tagsFor } from "./build-tags.ts";

const TEST_FUNCTION = /^(Test|Fuzz|Example)(?!\p{Ll}|Main$)/u;
const EMBED = "//go:embed ";
const EXAMPLE_OUTPUT = /^\/[/*]\s*(unordered )?output:/i;

const isTestFile = (path: string): boolean => path.endsWith("_test.go");

/** An example that states no output is compiled and never run. */
const statesOutput = ({ text, syntax }: TestSource, example: CodeSymbol): boolean =>
  syntax.comments.some(
    (comment) => encloses(example, comment) && EXAMPLE_OUTPUT.test(text.slice(comment.start, comment.end)),
  );

function placeOf({ file, testCase }: Test, project: TestProject) {
  const tags = tagsFor(project.sourceOf(file));
  return tags && { cwd: foldersWith(project, file, /^go\.mod$/)[0] ?? ".", tags, isWholeFile: !testCase };
}

const packageOf = (file: string): string => (file.includes("/") ? `./${posix.dirname(posix.normalize(file))}` : ".");

export const testing: Testing = {
  isTestFile,
  loadedFor(path, project) {
    const preparesPackage =
      isTestFile(path) && project.sourceOf(path).symbols.some(({ name }) => /^(TestMain|init)$/.test(name));
    return preparesPackage ? (test) => posix.dirname(test) === posix.dirname(path) : undefined;
  },
  embeddedIn: ({ text, syntax, symbols }) =>
    syntax.comments.flatMap(({ start, end }) => {
      if (!text.startsWith(EMBED, start)) return [];
      const at = symbols.find((symbol) => symbol.start >= end)?.start ?? start;
      const patterns = text.slice(start + EMBED.length, end).match(/"[^"]*"|`[^`]*`|\S+/g) ?? [];
      return patterns.map((pattern) => ({ glob: pattern.replace(/^["`]?(all:)?|["`]$/g, ""), at }));
    }),
  casesIn: (source) =>
    declaredCases(source, (symbol) =>
      isTestFile(source.path) && symbol.kind === "function" && TEST_FUNCTION.test(symbol.name)
        ? { isSkipped: symbol.name.startsWith("Example") && !statesOutput(source, symbol) }
        : undefined,
    ),
  commands: (tests, project) =>
    commandsBy(
      tests,
      (test) => placeOf(test, project),
      ({ place: { cwd, tags }, files, cases }) => [
        "go",
        "test",
        ...(tags.length > 0 ? ["-tags", tags.join(",")] : []),
        ...distinct(files.map((file) => packageOf(argumentFor(cwd, file)))),
        ...(cases.length > 0 ? ["-run", `^(${distinct(cases.map(({ name }) => name)).join("|")})$`] : []),
      ],
    ),
};
