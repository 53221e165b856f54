import { posix, resolve } from "node:path";
import { unescape as decodeUrl } from "node:querystring";
import { pathInside } from "../../../workspace/paths.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { symbolAt } from "../graph/enclosing.ts";
import { casesIn } from "../tests/cases.ts";
import type { Failure, PrintedPlace } from "./failure.ts";

const LIBRARY =
  /^node:|(^|\/)(node_modules|(site|dist)-packages|lib\/(python[\d.]*|ruby)|gems|vendor|\.cargo|rustc|usr\/(include|share|local\/go)|go\/src\/(runtime|testing)|pkg\/mod)\//;
const ELSEWHERE = /^(\/|\w:\/|\.\.\/)/;

export interface Located extends PrintedPlace {
  /** The innermost symbol, or the file itself. Nothing for a place that is not indexed. */
  symbol?: CodeSymbol;
  /** The files that the printed path may mean, if there are several. */
  candidates?: string[];
}

/** Maps the paths that tools print: from the root, from the folder they ran in, or from a checkout on another machine. */
export class Locator {
  readonly #project: Project;
  readonly #cwd: string;
  readonly #byStem: Map<string, string[]>;

  constructor(project: Project, cwd: string) {
    this.#project = project;
    this.#cwd = cwd;
    this.#byStem = Map.groupBy(project.files.keys(), (path) => posix.parse(path).name);
  }

  /** A failure's frames in the project, innermost first, or else its first place. */
  framesOf({ places, test, folder }: Failure): [Located, ...Located[]] {
    const located = places.map((place) => this.#locate(place, folder, test));
    const inProject = located.filter(({ symbol }) => symbol);
    const own = inProject.filter(
      ({ symbol }, index) => symbol?.kind === "file" || symbol?.id !== inProject[index - 1]?.symbol?.id,
    );
    const [first = located.find(({ candidates }) => candidates) ?? (located[0] as Located), ...outer] = own;
    return [first, ...outer];
  }

  #locate(place: PrintedPlace, folder = "", test = ""): Located {
    const project = this.#project;
    const titleWords = new Set(test.split(/[^\p{ID_Continue}]+/u));
    const caseIn = (path: string) => casesIn(project, path).find(({ name }) => titleWords.has(name));
    const all = orElse(this.#fileIn(folder, place.path), () => this.#filesFor(place.path));
    const withTest = all.length > 1 ? all.filter(caseIn) : all;
    const [path] = withTest;
    if (!path || withTest.length > 1) return all.length > 1 ? { ...place, candidates: all } : place;
    const line = place.line || (caseIn(path)?.line ?? 1);
    return { ...place, path, line, symbol: symbolAt(project, path, line) ?? project.symbol(path) };
  }

  /** The folder may be another machine's, or a package's import path, so its longest end counts. */
  #fileIn(folder: string, printed: string): string[] {
    const path = plainPath(printed);
    const parts = folder && !posix.isAbsolute(path) ? plainPath(folder).split("/") : [];
    const readings = parts.map((_, index) => posix.join(...parts.slice(index), path));
    return readings.filter((file) => this.#project.files.has(file)).slice(0, 1);
  }

  #filesFor(printed: string): string[] {
    const { root, files } = this.#project;
    const path = plainPath(printed);
    const exact = [resolve(this.#cwd, path), path].map((reading) => pathInside(root, reading) ?? "");
    const found = exact.find((file) => files.has(file));
    if (found) return [found];
    // An absolute path into this project that is not indexed, such as a build's output, is no other file.
    if (LIBRARY.test(path) || (path.startsWith("/") && exact[1] !== "")) return [];
    const { name, ext } = posix.parse(path);
    const namesakes = this.#byStem.get(name) ?? [];
    if (ext === "") return path === name ? namesakes : [];
    const endingIn = (end: string) => namesakes.filter((file) => file.endsWith(`/${end}`));
    if (!ELSEWHERE.test(path))
      return orElse(endingIn(path), () => namesakes.filter((file) => this.#declaresPackage(file, path)));
    const parts = path.split("/");
    const ends = parts.map((_, index) => parts.slice(index).join("/"));
    // The longest end wins. A file's name alone says too little, unless the file lies at the root.
    const matches = ends.map((end) => (files.has(end) ? [end] : end.includes("/") ? endingIn(end) : []));
    return matches.find((match) => match.length > 0) ?? [];
  }

  /** A stack names a package, whose folders some languages leave out. */
  #declaresPackage(file: string, path: string): boolean {
    if (posix.basename(file) !== posix.basename(path)) return false;
    return /^package ([\w.]+)/m.exec(this.#project.read(file))?.[1] === posix.dirname(path).replaceAll("/", ".");
  }
}

const orElse = (found: string[], fallback: () => string[]): string[] => (found.length > 0 ? found : fallback());

function plainPath(printed: string): string {
  const url = /^(?:file|webpack(?:-internal)?):\/\/[^/]*(.*?)(\?.*)?$/.exec(printed)?.[1];
  return posix.normalize((url === undefined ? printed : decodeUrl(url)).replaceAll("\\", "/"));
}
