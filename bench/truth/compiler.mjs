// The project's own TypeScript 7 has no in-process compiler API, so the benchmarks fetch 5.9. Its types are not at hand.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { install } from "../lib/corpus.ts";

export const ts = install("typescript@5.9.3")("typescript");

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];

const manifestIn = (directory) => JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));

/** A strict program of every source under `root`, and the paths of those sources. */
export function compile(root) {
  const paths = ts.sys.readDirectory(root, EXTENSIONS, ["**/node_modules", "**/dist"]);
  const program = ts.createProgram(paths, {
    // A package that imports itself by name ("zod/v4") must land on its sources.
    customConditions: [...new Set(JSON.stringify(manifestIn(root).exports ?? {}).match(/(?<=")[^".]*source(?=":)/g))],
    paths: workspacePaths(root),
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    jsx: ts.JsxEmit.Preserve,
    strict: true,
    noEmit: true,
    allowJs: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
    types: [],
  });
  return { program, paths };
}

/** Only the compiler is told where a workspace's packages are. The engines have to read the manifests. */
function workspacePaths(root) {
  const folder = join(root, "packages");
  const directories = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return Object.fromEntries(directories.map((directory) => [manifestIn(directory).name, [join(directory, "src")]]));
}

export function walk(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => walk(child, visit));
}

export const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
