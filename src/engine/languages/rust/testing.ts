// #[cfg(test)]
// mod tests { #[test] fn adds() { ... } }

import { posix } from "node:path";
import { tomlTable } from "../api/analysis/manifests.ts";
import { declarationsIn, declaredCases, hasMark, isTestByFolder } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { Test, TestCase, Testing, TestProject, TestSource } from "../api/testing/testing.ts";
import { featureOptions } from "./test-features.ts";

const TEST_NAME = /(^|\/)(test_[^/]*|tests|[^/]*[_-]tests?)\.rs$/;
const TEST_ATTRIBUTE = /^(test|rstest|test_case|quickcheck)$/;
const IN_TEST_MODULE = /#(.*\.)?tests?(\.|$)/;
/** `tests/cart.rs` and `tests/cart/main.rs` are the target `cart`. */
const TARGET = /^(?<folder>(?<kind>test|example|bench)e?s)\/(?<name>[^/]+?)(?<ending>\.rs$|\/)/;

interface Target {
  name?: string;
  path?: string;
  "required-features"?: string[];
}

const casesIn = (source: TestSource): TestCase[] =>
  declaredCases(source, (declaration) => (hasMark(declaration, TEST_ATTRIBUTE) ? {} : undefined));

/** The option that selects a file's target, and the features without which Cargo leaves that target out. */
function targetOf(cwd: string, file: string, manifest: string, project: TestProject) {
  const path = argumentFor(cwd, file);
  const { folder = "", kind = "test", name = "", ending } = TARGET.exec(path)?.groups ?? {};
  const isRoot =
    ending === ".rs" || (name !== "" && project.namesIn(posix.join(cwd, folder, name)).includes("main.rs"));
  const roots = [path, `${folder}/${name}/main.rs`];
  const declared = (Object.values(tomlTable(manifest, kind)) as Target[]).find((target) =>
    target.path ? roots.includes(posix.normalize(String(target.path))) : isRoot && target.name === name,
  );
  const isDiscovered = isRoot && tomlTable(manifest, "package")[`auto${folder}`] !== false;
  const target = declared?.name ?? (isDiscovered ? name : undefined);
  return {
    option: target ? `--${kind}=${target}` : "--tests",
    required: [declared?.["required-features"] ?? []].flat(),
  };
}

function placeOf({ file, testCase }: Test, project: TestProject) {
  const [cwd] = foldersWith(project, file, /^Cargo\.toml$/);
  if (cwd === undefined) return undefined;
  const source = project.sourceOf(file);
  const manifest = project.read(posix.join(cwd, "Cargo.toml"));
  const { option, required } = targetOf(cwd, file, manifest, project);
  const optionsFor = (cases: TestCase[]) =>
    featureOptions(
      file,
      cases.map(({ line }) => line),
      project,
      tomlTable(manifest, "features"),
      required,
    );
  // The tests of one file may exclude each other.
  const features = testCase ? optionsFor([testCase]) : (optionsFor(casesIn(source)) ?? optionsFor([]));
  const isIgnored = declarationsIn(source).some((one) => one.line === testCase?.line && hasMark(one, /^ignore$/));
  return features && { cwd, options: [option, ...features], isIgnored, isWholeFile: !testCase };
}

export const testing: Testing = {
  isTestFile: (path) => TEST_NAME.test(path) || isTestByFolder(path),
  isInlineTest: ({ id }) => IN_TEST_MODULE.test(id),
  casesIn,
  commands: (tests, project) =>
    commandsBy(
      tests,
      (test) => placeOf(test, project),
      ({ place: { options, isIgnored }, cases }) => {
        // A filter matches any part of a test's path, so the modules above the file need not be known.
        const filters = cases.map((testCase) => [...testCase.suites, testCase].map(({ name }) => name).join("::"));
        const chosen = [...(isIgnored ? ["--include-ignored"] : []), ...distinct(filters)];
        return ["cargo", "test", ...options, ...(chosen.length > 0 ? ["--", ...chosen] : [])];
      },
    ),
};
