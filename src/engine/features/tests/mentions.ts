/** Tests read data and start programs by name, which leaves no edge: `read("limits.cfg")`, `run("bin/pack.sh")`. */
import { posix } from "node:path";
import picomatch from "picomatch";
import { foldersAround } from "../../base/folders.ts";
import { type FileLine, LineMap } from "../../base/line-map.ts";
import { spanAt } from "../../base/spans.ts";
import { StampCache } from "../../base/stamp-cache.ts";
import { offsetsOfWord } from "../../base/words.ts";
import { filesWithAll } from "../../index/text/holders.ts";
import { identifiersIn, termsOf } from "../../index/text/terms.ts";
import { isBelow } from "../../languages/api/testing/commands.ts";
import { languageOf } from "../../languages/registry.ts";
import { isTestFile, isTestPath, testingOf } from "../../languages/test-code.ts";
import type { Project } from "../../model/project.ts";
import { casesIn, testSourceOf } from "./cases.ts";

const PATH_END = /[\p{L}\p{N}_./@-]*$/u;
const MAX_PATH = 200;
/** Runners keep what they record for a test in such a folder, in a file that is named after the test or its file. */
const RECORDED =
  /^(.*?)\/?((?:[^/]*(?:snapshots?|testdata|cassettes|goldens?|fixtures)_*\/.*)|[^/]*\.(?:approved|verified|snap)\b[^/]*)$/i;
const TEST_ROOT = /^_*(tests?|specs?|e2e|src)_*$/;

export const isCode = (path: string): boolean => (languageOf(path)?.tier ?? "data") !== "data";

/** Where tests name a file. For data and for a script, any code counts, since it may hand the file on to a test. */
export function mentionsOf(project: Project, path: string): FileLine[] {
  const name = posix.basename(path);
  const isLoadedByName = !isCode(path) || project.syntaxOf(path).directives.some((one) => one.startsWith("#!"));
  const namesakes = () => project.allPaths.filter((other) => `/${other}`.endsWith(`/${name}`));
  const byName = search(project, name, path, namesakes, isLoadedByName ? isCode : isTestCode);
  byName.push(...embeddersOf(project, path));
  if (isCode(path)) return byName;
  const found = [...byName, ...ownersOfRecording(project, path)];
  if (found.length > 0 || !isTestPath(path)) return found;
  // A test may add the ending itself, or read a whole folder.
  const folders = foldersAround(path);
  const own = folders.slice(
    0,
    folders.findIndex((folder) => folder === "." || TEST_ROOT.test(posix.basename(folder))),
  );
  for (const target of [path.replace(/(?<=[^/])\.[^/]*$/, ""), ...own]) {
    const part = posix.basename(target);
    const others = () =>
      [...new Set(project.allPaths.flatMap(foldersAround))].filter((one) => posix.basename(one) === part);
    const mentions = search(project, part, target, others, isTestCode);
    if (mentions.length > 0) return mentions;
  }
  return [];
}

const isTestCode = (path: string): boolean => isCode(path) && isTestPath(path);

const spellings = new StampCache<boolean>(100_000);
/** The text index only knows that a file has each word of a name. */
const holds = (project: Project, file: string, name: string): boolean =>
  spellings.get(`${name}/${file}`, project.hashOf(file), () => offsetsOfWord(project.read(file), name).length > 0);

function search(
  project: Project,
  name: string,
  target: string,
  namesakesOf: () => string[],
  isWanted: (path: string) => boolean,
): FileLine[] {
  const files = filesWithAll(project.text, identifiersIn(name).flatMap(termsOf))
    .sort()
    .filter((file) => file !== target && project.files.has(file) && isWanted(file) && holds(project, file, name));
  const namesakes = files.length > 0 ? namesakesOf() : [];
  return files.flatMap((file) => {
    const { text, syntax } = testSourceOf(project, file);
    const offsets = offsetsOfWord(text, name, "[.-]\\w").filter((offset) => {
      if (spanAt(syntax.comments, offset) || syntax.imports.some(({ start, end }) => start <= offset && offset < end))
        return false;
      const folder = PATH_END.exec(text.slice(Math.max(0, offset - MAX_PATH), offset))?.[0] ?? "";
      if (folder !== "" && !folder.endsWith("/")) return false;
      // A shell needs no quotes around a path. A plain word counts only as a whole string.
      const string = spanAt(syntax.strings, offset);
      const isWholeString =
        string &&
        /^\W*$/.test(text.slice(string.start, offset)) &&
        /^(\/|\W*$)/.test(text.slice(offset + name.length, string.end));
      if (!(folder !== "" || (string && name.includes(".")) || isWholeString)) return false;
      const fitOf = (path: string) =>
        sharedParts(folder + name, path, "end") * MAX_PATH + sharedParts(file, path, "start");
      return namesakes.every((other) => fitOf(other) <= fitOf(target));
    });
    const lines = offsets.length > 0 ? new LineMap(text) : undefined;
    return offsets.map((offset) => ({ file, line: lines?.lineAt(offset) ?? 1 }));
  });
}

function sharedParts(one: string, other: string, from: "start" | "end"): number {
  const partsOf = (path: string) => (from === "end" ? path.split("/").reverse() : path.split("/"));
  const others = partsOf(other);
  const parts = partsOf(one);
  const differing = parts.findIndex((part, at) => part !== others[at]);
  return differing < 0 ? parts.length : differing;
}

function embeddersOf(project: Project, path: string): FileLine[] {
  return filesWithAll(project.text, termsOf("embed")).flatMap((file) => {
    const embeddedIn = testingOf(file)?.embeddedIn;
    const folder = posix.dirname(file);
    if (!embeddedIn || !project.files.has(file) || !isBelow(folder, path)) return [];
    const source = testSourceOf(project, file);
    return embeddedIn(source)
      .filter(({ glob }) => glob && picomatch([glob, `${glob}/**`], { dot: true })(posix.relative(folder, path)))
      .map(({ at }) => ({ file, line: new LineMap(source.text).lineAt(at) }));
  });
}

/** The tests that a snapshot or a recording is named after. */
function ownersOfRecording(project: Project, path: string): FileLine[] {
  const [, folder = "", rest] = RECORDED.exec(path) ?? [];
  if (rest === undefined) return [];
  const isNamed = (name: string) => offsetsOfWord(rest.replaceAll("__", "/"), name).length > 0;
  const beside = project.files
    .keys()
    .filter((file) => isBelow(folder || ".", file) && !file.includes("/", folder.length + 1));
  return [...beside].flatMap((file) => {
    const cases = casesIn(project, file);
    const named = cases.filter(({ name }) => isNamed(name));
    if (named.length > 0) return named.map(({ line }) => ({ file, line }));
    if (!(isTestFile(file) || cases.length > 0) || !isNamed(posix.parse(file).name)) return [];
    return cases.length > 0 ? cases.map(({ line }) => ({ file, line })) : { file, line: 1 };
  });
}
