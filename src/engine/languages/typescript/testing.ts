// describe("cart", () => {
//   it("adds a line", () => { ... });

import { posix } from "node:path";
import { escapedForPattern } from "../../base/words.ts";
import { blockCases, isTestByFolder, type Opening } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { ProjectFiles, Test, TestCase, Testing } from "../api/testing/testing.ts";

const TEST_NAME = /[._-](test|spec|test-d|e2e|cy)\.[cm]?[jt]sx?$|(^|\/)test\.[cm]?[jt]sx?$/;
const OPENING = /^\s*(?:await )?(describe|suite|context|it|test|specify)((?:\.\w+)*)\s*[(`<]/;
const SUITE = /^(describe|suite|context)|\.describe/;
const NO_TEST = /\.(before|after|use|extend|step|configure|set|todo|info|slow)\w*$/;
/** These take arguments of their own, and the title follows in a second call. */
const CURRIED = /\.(each|for|skipIf|runIf|if)$/;
const STRING = String.raw`\s*(["'\x60])((?:\\.|(?!\1)[^\\\n])*)\1\s*,`;
const FIRST_TITLE = new RegExp(String.raw`^[^(]*\(${STRING}`);
const SECOND_TITLE = new RegExp(String.raw`[)\x60]\s*\(${STRING}`);
const TITLE_WITHIN_LINES = 200;
/** What a runner or a template fills in: `%s`, `$name`, `${name}`. An escape such as `\n` is treated alike. */
const PLACEHOLDER = /\$\{.*\}|%[a-z#$%]|\$[\w.]+|\\u\{?\w+\}?|\\x\w\w|\\./;
/** Stands for a title that is no literal, and matches any. */
const COMPUTED_TITLE = "$computed";

function openingAt(lines: string[], index: number): Opening | undefined {
  const [, callee, modifiers = ""] = OPENING.exec(lines[index] as string) ?? [];
  if (!callee || NO_TEST.test(modifiers)) return undefined;
  const isCurried = CURRIED.test(modifiers);
  const following = lines.slice(index + 1, index + (isCurried ? TITLE_WITHIN_LINES : 2));
  const next = following.findIndex((line) => OPENING.test(line));
  const text = [lines[index], ...following.slice(0, next < 0 ? undefined : next)].join("\n");
  const title = (isCurried ? SECOND_TITLE : FIRST_TITLE).exec(text)?.[2];
  return { name: title?.replace(/\\(["'`])/g, "$1") ?? COMPUTED_TITLE, isSuite: SUITE.test(callee + modifiers) };
}

interface Runner {
  /** Its package, or the words that start it in a script. */
  mention: RegExp;
  words: string[];
  filterOption: string;
}

/** In the order in which they win where a manifest names several. */
const RUNNERS: Runner[] = [
  { mention: /\bvitest\b/, words: ["npx", "vitest", "run"], filterOption: "-t" },
  {
    mention: /(?<![\w/-])jest(?![\w-])|@jest\/globals|\bts-jest\b/,
    words: ["npx", "jest", "--runTestsByPath"],
    filterOption: "-t",
  },
  { mention: /(?<![\w/-])mocha(?![\w-])/, words: ["npx", "mocha"], filterOption: "--grep" },
  {
    mention: /\btsx\b[^&|"]* --test\b|--import[ =]tsx[^&|"]* --test\b/,
    words: ["npx", "tsx", "--test"],
    filterOption: "--test-name-pattern",
  },
  { mention: /\bnode:test\b|\bnode\b[^&|"]* --test\b/, words: ["node", "--test"], filterOption: "--test-name-pattern" },
  { mention: /@playwright\/test\b/, words: ["npx", "playwright", "test"], filterOption: "--grep" },
  { mention: /\bbun[: ]test\b/, words: ["bun", "test"], filterOption: "-t" },
];
const RUNNER_IMPORT = /(?:from|require\()\s*["'](vitest|node:test|bun:test|@jest\/globals|@playwright\/test)["']/;
const RUNNER_CONFIG = /^(vitest|jest|playwright)\.(config|workspace)\.|^\.mocharc\./;

const runnerIn = (text: string): Runner | undefined => RUNNERS.find(({ mention }) => mention.test(text));

/** The file's import says which runner. Failing that the nearest package does, by its test script and then at all. */
function placeOf({ file, testCase }: Test, files: ProjectFiles) {
  const imported = RUNNER_IMPORT.exec(files.read(file))?.[1] ?? "";
  const packages = foldersWith(files, file, /^package\.json$/).map((cwd) => {
    const manifest = files.read(posix.join(cwd, "package.json"));
    const configs = files.namesIn(cwd).filter((name) => RUNNER_CONFIG.test(name));
    return { cwd, script: /"test"\s*:.*/.exec(manifest)?.[0] ?? "", all: `${manifest} ${configs.join(" ")}` };
  });
  const named = packages.map(({ script, all }) => runnerIn(script) ?? runnerIn(all)).find(Boolean);
  const isNodeThroughTsx = imported === "node:test" && named?.words.includes("tsx");
  const runner = isNodeThroughTsx ? named : (runnerIn(imported) ?? named);
  const home = packages.find(({ all }) => runner?.mention.test(all)) ?? packages[0];
  return runner && { cwd: home?.cwd ?? ".", runner, isWholeFile: !testCase };
}

const patternOf = ({ name }: TestCase): string => name.trim().split(PLACEHOLDER).map(escapedForPattern).join(".*");

export const testing: Testing = {
  isTestFile: (path) => TEST_NAME.test(path) || isTestByFolder(path),
  casesIn: ({ lines }) => blockCases(lines, (index) => openingAt(lines, index)),
  commands: (tests, projectFiles) =>
    commandsBy(
      tests,
      (test) => placeOf(test, projectFiles),
      ({ place: { cwd, runner }, files, cases }) => [
        ...runner.words,
        ...(cases.length > 0 ? [runner.filterOption, `(${distinct(cases.map(patternOf)).join("|")}) *$`] : []),
        ...files.map((file) => argumentFor(cwd, file)),
      ],
    ),
};
