/** Which runner a test file belongs to, and how the project starts that runner. */
import { posix } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseShell } from "shell-quote";
import { foldersWith, isBelow } from "../../api/testing/commands.ts";
import type { TestProject } from "../../api/testing/testing.ts";
import { settingsIn } from "./settings.ts";

export interface Runner {
  name: "vitest" | "jest" | "mocha" | "node" | "playwright" | "bun";
  /** Its package, or the words that start it in a script. */
  mention: RegExp;
  words: string[];
  filterOption: string;
}

/** In the order in which they win where a manifest names several. */
const RUNNERS: Runner[] = [
  { name: "vitest", mention: /\bvitest\b/, words: ["npx", "vitest", "run"], filterOption: "-t" },
  {
    name: "jest",
    mention: /\breact-scripts test\b/,
    words: ["npx", "react-scripts", "test", "--watchAll=false", "--runTestsByPath"],
    filterOption: "-t",
  },
  {
    name: "jest",
    mention: /(?<![\w/-])jest(?![\w-])|@jest\/globals|\bts-jest\b|\bbin\/jest\b/,
    words: ["npx", "jest", "--runTestsByPath"],
    filterOption: "-t",
  },
  { name: "mocha", mention: /(?<![\w/-])mocha(?![\w-])/, words: ["npx", "mocha"], filterOption: "--grep" },
  {
    name: "node",
    mention: /(?<!--import[ =])\btsx\b[^&|"]* --test\b/,
    words: ["npx", "tsx", "--test"],
    filterOption: "--test-name-pattern",
  },
  {
    name: "node",
    mention: /\bnode:test\b|\bnode\b[^&|"]* --test\b/,
    words: ["node", "--test"],
    filterOption: "--test-name-pattern",
  },
  {
    name: "playwright",
    mention: /\bplaywright[/ ]test\b/,
    words: ["npx", "playwright", "test"],
    filterOption: "--grep",
  },
  { name: "bun", mention: /\bbun[: ]test\b/, words: ["bun", "test"], filterOption: "-t" },
];
const RUNNER_MODULE = /^(vitest|node:test|bun:test|@jest\/globals|@?playwright\/test)$/;
const RUNNER_CONFIG = /^(vitest|jest|playwright)\.(config|workspace)\.|^\.mocharc\./;
/** What a test file cannot run without, if the project's script gives it. Each option takes a value. */
const NEEDED_OPTION =
  /^(--(config|require|import|loader|preload|file|ui|env|environment|env-file|conditions)|-[cr])(=|$)/;
const NEEDED_FLAG = /^--experimental-(?!test-coverage)/;
const NEEDED_VARIABLE = /^(NODE_OPTIONS|NODE_ENV|TZ)=/;
const MAX_FIXTURE_FILES = 20;

const runnerIn = (text: string): Runner | undefined => RUNNERS.find(({ mention }) => mention.test(text));

export function scriptsIn(folder: string, project: TestProject): [name: string, script: string][] {
  const scripts = Object.entries(parseJson(project.read(posix.join(folder, "package.json")))?.scripts ?? {});
  return scripts.map(([name, script]) => [name, String(script)]);
}

/** The runner's module that gives a file its `test`, perhaps through fixtures. `other` if some other module does. */
function moduleOf(file: string, project: TestProject): string | undefined {
  const importsIn = (path: string) => project.sourceOf(path).syntax.imports;
  const moduleIn = (path: string) => importsIn(path).find(({ from }) => RUNNER_MODULE.test(from))?.from;
  const isHandedTest = importsIn(file).some(({ names }) => names.some(({ local }) => /^(test|it)$/.test(local)));
  if (!isHandedTest) return moduleIn(file);
  const seen = new Set([file]);
  for (const path of seen.values().take(MAX_FIXTURE_FILES)) {
    const found = moduleIn(path);
    if (found) return found;
    for (const imported of project.importsOf(path))
      if (/\b(test|it)\b/.test(project.read(imported))) seen.add(imported);
  }
  return importsIn(file).some(({ from }) => /^(ava|tape?|uvu)$/.test(from)) ? "other" : undefined;
}

function isInPlaywrightFolder(file: string, project: TestProject): boolean {
  const isConfig = (name: string) => name.startsWith("playwright.config.");
  return foldersWith(project, file, /^playwright\.config\./).some((folder) => {
    const config = project.sourceOf(posix.join(folder, project.namesIn(folder).find(isConfig) ?? ""));
    const folders = settingsIn(config, ["testDir"]).map((tests) => posix.join(folder, tests, "."));
    return folders.some((tests) => tests !== folder && isBelow(tests.replace(/\/$/, ""), file));
  });
}

/** What the runner's script gives it. `test:e2e` is the script of a file whose path says `e2e`, and `test` of any other. */
function settingsFor(file: string, runner: Runner, scripts: [string, string][]) {
  const pathWords = new Set(file.split(/\W+/).filter((word) => !/^(tests?|spec)$/.test(word)));
  const own = scripts.filter(([, script]) => runner.mention.test(script));
  const [, script = ""] =
    own.find(([name]) => name.split(/\W+/).some((word) => pathWords.has(word))) ??
    own.find(([name]) => /^(test|test:unit)$/.test(name)) ??
    (own.length === 1 ? own[0] : undefined) ??
    [];
  const step = script.split(/&&|\|\||;/).find((part) => runner.mention.test(part)) ?? "";
  const words = step.includes("$") ? [] : parseShell(step).filter((word) => typeof word === "string");
  const start = words.findIndex((word) => /(^|\/)(vitest|jest|mocha|playwright|bun|tsx)(\.js)?$/.test(word));
  // What stands before the runner's name belongs to the program that starts it.
  const given = runner.words[0] === "node" ? words : words.slice(start + 1);
  const nodeFlags = words.slice(0, words.length - given.length).filter((word) => NEEDED_FLAG.test(word));
  return {
    variables: [
      ...words.filter((word) => NEEDED_VARIABLE.test(word)),
      ...(nodeFlags.length > 0 ? [`NODE_OPTIONS=${nodeFlags.join(" ")}`] : []),
    ],
    options: given.flatMap((word, at) => {
      if (!NEEDED_OPTION.test(word)) return NEEDED_FLAG.test(word) ? word : [];
      const value = given[at + 1] ?? "-";
      return word.includes("=") ? word : value.startsWith("-") ? [] : [word, value];
    }),
  };
}

/** The file's import says which runner. Failing that the nearest package does, by its test script and then at all. */
export function runnerOf(file: string, project: TestProject) {
  const module = moduleOf(file, project) ?? (isInPlaywrightFolder(file, project) ? "@playwright/test" : "");
  if (module === "other") return undefined;
  const packages = foldersWith(project, file, /^package\.json$/).map((cwd) => {
    const configs = project.namesIn(cwd).filter((name) => RUNNER_CONFIG.test(name));
    const all = `${project.read(posix.join(cwd, "package.json"))} ${configs.join(" ")}`;
    return { cwd, scripts: scriptsIn(cwd, project), all };
  });
  const scripted = (scripts: [string, string][]) => scripts.find(([name]) => name === "test")?.[1] ?? "";
  const named = packages.map(({ scripts, all }) => runnerIn(scripted(scripts)) ?? runnerIn(all)).find(Boolean);
  const imported = runnerIn(module);
  const runner = imported && imported.name !== named?.name ? imported : named;
  // Playwright has no globals, so a file that does not import it is not its own.
  if (!runner || (runner.name === "playwright" && !imported)) return undefined;
  const home = packages.find(({ all }) => runner.mention.test(all)) ?? packages[0];
  return { cwd: home?.cwd ?? ".", runner, ...settingsFor(file, runner, home?.scripts ?? []) };
}
