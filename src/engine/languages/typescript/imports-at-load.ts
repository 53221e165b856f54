// import { Oven } from "./oven";      loads ./oven only if Oven is used as a value

import { createRequire } from "node:module";
import { posix } from "node:path";
import { escapedForPattern } from "../../base/words.ts";
import type { Source } from "../api/analysis/analysis.ts";
import { lineOf } from "../api/analysis/reading.ts";
import { foldersAround } from "../api/testing/commands.ts";
import type { ProjectFiles } from "../api/testing/testing.ts";

const STATEMENT = /\b(import|export)\b([\w$\s{},*]*?)(?:\bfrom\s*)?["']/g;
const KEEPS_IMPORTS = /^[^/\n]*"(verbatimModuleSyntax|preserveValueImports)"\s*:\s*true/m;

export function importsAtLoad(source: Source, files: ProjectFiles): (line: number) => boolean {
  const { path, text, code, lines, symbols } = source;
  if (/\.d\.[cm]?ts$/.test(path)) return () => false;
  const statements = new Map(
    [...code.matchAll(STATEMENT)].map((at) => [lines.lineAt(at.index + at[0].length - 1), at]),
  );
  let compiled: string | undefined;
  return (line) => {
    const statement = statements.get(line);
    if (!statement) {
      const isInFunction = symbols.some(
        ({ kind, startLine, endLine }) =>
          (kind === "function" || kind === "method") && startLine <= line && line <= endLine,
      );
      return !isInFunction && /^(?!.*=>).*\brequire\s*\(/.test(lineOf(source, line));
    }
    const clause = statement[2] as string;
    if (/^\s*type\s+[\w${*]/.test(clause)) return false;
    if (!/\.[cm]?tsx?$/.test(path) || isCalled(clause, code) || keepsImports(path, files)) return true;
    compiled ??= withoutTypes(source);
    const quote = statement.index + statement[0].length - 1;
    return compiled.includes(text.slice(quote, text.indexOf(text[quote] as string, quote + 1) + 1));
  };
}

/** Settles most imports without compiling the file. */
function isCalled(clause: string, code: string): boolean {
  const names = clause.match(/[\w$]+(?=\s*(?:[,}]|$))/g)?.map(escapedForPattern);
  return !names || new RegExp(String.raw`(?<![\w$.])(?:${names.join("|")})(?:\.[\w$]+)?\(`).test(code);
}

const keepsImports = (path: string, files: ProjectFiles): boolean =>
  foldersAround(path).some((folder) =>
    files
      .namesIn(folder)
      .some((name) => /^tsconfig.*\.json$/.test(name) && KEEPS_IMPORTS.test(files.read(posix.join(folder, name)))),
  );

/** Sucrase drops the imports that the compiler would. A file that it cannot parse keeps them all. */
function withoutTypes({ path, text }: Source): string {
  const { transform }: typeof import("sucrase") = createRequire(import.meta.url)("sucrase");
  try {
    const transforms = path.endsWith("x") ? (["typescript", "jsx"] as const) : (["typescript"] as const);
    return transform(text, { transforms: [...transforms], disableESTransforms: true, jsxRuntime: "preserve" }).code;
  } catch {
    return text;
  }
}
