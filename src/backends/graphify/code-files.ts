import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import ignore from "ignore";
import {
  isCacheName,
  isGeneratedFile,
  isInstallName,
  isToolFolder,
} from "../../engine/index/scan/default-exclusions.ts";

/** The endings that graphify parses without a model. */
const CODE_ENDINGS = new Set(
  `asd astro bash c cbl cc cjs cl cls cob cobol cpp cpy cs cshtml csproj cts cu cuh cxx dart dfm dm dme dmf dmi dmm dpk
  dpr ejs erl escript ets ex exs f f03 f08 f90 f95 fsproj go gradle groovy h hcl hpp hrl inc java jl js json jsx kt kts
  lfm lisp lpk lpr lsp lua luau m metal mjs ml mli mm mts pas php pp ps1 psd1 psm1 py r rake razor rb resource robot rs
  scala sh sln slnx sol sql sv svelte svh swift tf tfvars toc trigger ts tsx v vb vbproj vh vue xaml yaml yml
  zig`.split(/\s+/),
);

export const isCode = (path: string): boolean => CODE_ENDINGS.has(extname(path).slice(1).toLowerCase());

/** Tells whether graphify would take up a file that it has not seen yet. Paths are relative to `root`, with `/`. */
export async function readInclusion(root: string): Promise<(path: string) => boolean> {
  const rules = ignore().add(await readFile(join(root, ".graphifyignore"), "utf8").catch(() => ""));
  return (path) =>
    !path
      .split("/")
      .some((name) => isInstallName(name) || isToolFolder(name) || isCacheName(name) || isGeneratedFile(name)) &&
    !rules.ignores(path);
}
