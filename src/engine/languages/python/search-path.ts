/**
 *     HERE = Path(__file__).parent
 *     sys.path.insert(0, str(HERE / "tools"))
 *
 * Works out the folders that a file adds to the module search path, as far as its text tells.
 */
import { posix } from "node:path";
import type { Collector } from "../../resolve/extract/collector.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** The names under which a module binds the folders that it puts before and after the usual ones. */
export const SEARCHED_FIRST = "<searched first>";
export const SEARCHED_LAST = "<searched last>";

/** Stands for the project's root, so that a path which leaves the project can be told. */
const ROOT = "/project";
const MAX_PATH = 500;
const EDITS = new Map([
  ["sys.path.insert", SEARCHED_FIRST],
  ["sys.path.append", SEARCHED_LAST],
  ["sys.path.extend", SEARCHED_LAST],
  ["site.addsitedir", SEARCHED_LAST],
]);
const JOINS = /^(join|joinpath|Path|abspath|realpath|normpath|resolve|absolute|as_posix|str|fspath|getcwd|cwd)$/;
const CONSTANTS = new Map([
  ["pardir", ".."],
  ["curdir", "."],
]);

/** The path that each variable was given last. A file that edits no search path has no map. */
const variables = new WeakMap<Collector, Map<string, string | undefined>>();

export function watchSearchPath(file: Collector): void {
  if (/sys\.path|addsitedir/.test(file.root.text)) variables.set(file, new Map());
}

export function notePath(file: Collector, target: Syntax | undefined, value: Syntax | undefined): void {
  if (target?.type === "identifier") variables.get(file)?.set(target.text, pathIn(file, value)?.slice(0, MAX_PATH));
}

export function noteSearchPath(file: Collector, callee: Syntax | undefined, given: Syntax[]): void {
  const name = variables.has(file) && EDITS.get(callee?.text ?? "");
  if (!name) return;
  const last = given.at(-1);
  for (const path of (last?.type === "list" ? last.children : [last]).flatMap((node) => pathIn(file, node) ?? [])) {
    // The working directory is not known: the file's folder and the root are the usual ones.
    for (const start of new Set([posix.dirname(file.path), "."].map((from) => posix.resolve(ROOT, from, path)))) {
      const folder = posix.relative(ROOT, start) || ".";
      if (!folder.startsWith("..")) file.bind({ name, role: "data", value: file.add("namespace", folder) }, 0);
    }
  }
}

function pathIn(file: Collector, node: Syntax | undefined): string | undefined {
  const joined = (parts: (Syntax | undefined)[], ...more: string[]) => {
    const paths = parts.map((part) => pathIn(file, part));
    return paths.every((path) => path !== undefined) ? posix.join(...paths, ...more) : undefined;
  };
  switch (node?.type) {
    case "identifier":
      return node.text === "__file__" ? posix.join(ROOT, file.path) : variables.get(file)?.get(node.text);
    case "string":
      return node.ofType("interpolation") ? undefined : (node.ofType("string_content")?.text ?? "");
    case "parenthesized_expression":
    case "binary_operator":
      return joined(node.children);
    case "attribute": {
      const name = node.get("attribute")?.text ?? "";
      return name === "parent" ? joined([node.get("object")], "..") : CONSTANTS.get(name);
    }
    case "subscript": {
      const [owner, steps] = [node.get("value"), Number(node.get("subscript")?.text) + 1];
      const isAncestor = owner?.get("attribute")?.text === "parents" && steps < MAX_PATH;
      return isAncestor && steps > 0 ? joined([owner?.get("object")], "../".repeat(steps)) : undefined;
    }
    case "call": {
      const callee = node.get("function");
      const [owner, name = ""] = [callee?.get("object"), (callee?.get("attribute") ?? callee)?.text];
      const isMethod = owner && !/^(os|os\.path|osp|path|pathlib|Path)$/.test(owner.text);
      const parts = [...(isMethod ? [owner] : []), ...node.inside("arguments")];
      return name === "dirname" ? joined(parts, "..") : JOINS.test(name) ? joined(parts) : undefined;
    }
    default:
      return undefined;
  }
}
