/** What a runner loads although no test imports it: its settings, the set-up files that they name, and mocks. */
import { posix } from "node:path";
import { withoutComments } from "../../api/testing/cases.ts";
import { isBelow } from "../../api/testing/commands.ts";
import type { TestProject } from "../../api/testing/testing.ts";
import { scriptsIn } from "./runners.ts";
import { settingsIn } from "./settings.ts";

const SETTINGS_FILE =
  /(^|\/)((vite|vitest|jest|playwright)[\w.-]*\.(config\.\w+|json)|\.mocharc\.\w+|bunfig\.toml|package\.json)$/;
const SETUP_KEYS = ["setupFiles", "setupFilesAfterEnv", "globalSetup", "globalTeardown", "testEnvironment", "preload"];
const MOCHA_KEYS = ["require", "file"];
const PRELOAD_OPTION = /(?:--(?:require|import|file|preload)|-r)[ =]([^\s"']+)/g;
const MOCK = /^(.*?)\/?__mocks__\/(.*)$/;

const moduleOf = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/, "").replace(/\/index$/, "");

const setupsByProject = new WeakMap<TestProject, Map<string, string[]>>();

/** By each set-up module, the folders whose tests load it. */
function setupsOf(project: TestProject): Map<string, string[]> {
  const known = setupsByProject.get(project);
  if (known) return known;
  const setups = new Map<string, string[]>();
  for (const path of project.paths()) {
    if (!SETTINGS_FILE.test(path)) continue;
    const folder = posix.dirname(path);
    const isManifest = posix.basename(path) === "package.json";
    const scripts = isManifest ? scriptsIn(folder, project).filter(([name]) => name.startsWith("test")) : [];
    const named = [
      ...settingsIn(project.sourceOf(path), path.includes(".mocharc") ? MOCHA_KEYS : SETUP_KEYS),
      // YAML needs no quotes, and only a word that is a module's path matches.
      ...(/\.ya?ml$/.test(path) ? (withoutComments(project.sourceOf(path)).match(/[\w./-]+/g) ?? []) : []),
      ...scripts.flatMap(([, script]) => Array.from(script.matchAll(PRELOAD_OPTION), ([, file = ""]) => file)),
      ...(/(vitest|jest|playwright)[^/]*\.[cm]?[jt]s$/.test(path) ? [posix.basename(path)] : []),
      // Create React App loads it by its name.
      ...(isManifest ? ["src/setupTests"] : []),
    ];
    for (const file of named) {
      const module = moduleOf(posix.join(folder, file.replace("<rootDir>", ".")));
      setups.set(module, [...(setups.get(module) ?? []), folder]);
    }
  }
  setupsByProject.set(project, setups);
  return setups;
}

/** A mock beside its module is loaded for the tests that name that module. A package's mock is loaded for all. */
function mockedFor(folder: string, module: string, project: TestProject): (test: string) => boolean {
  const original = moduleOf(posix.join(folder, module));
  const isOfProject = project.paths().some((path) => moduleOf(path) === original);
  if (!isOfProject) return (test) => isBelow(folder || ".", test);
  const name = posix.basename(original);
  return (test) => {
    const { text, syntax } = project.sourceOf(test);
    return syntax.strings.some(({ start, end }) => posix.basename(moduleOf(text.slice(start + 1, end - 1))) === name);
  };
}

export function loadedFor(path: string, project: TestProject): ((test: string) => boolean) | undefined {
  const [, folder = "", mock] = MOCK.exec(path) ?? [];
  if (mock !== undefined) return mockedFor(folder, moduleOf(mock), project);
  const folders = setupsOf(project).get(moduleOf(path));
  return folders && ((test) => folders.some((one) => isBelow(one, test)));
}
