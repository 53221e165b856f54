/** Finds the symbol that an edit names, and checks what the caller says of it. */
import { Refusal } from "../../base/refusal.ts";
import type { Declared, ParsedFile } from "../../features/edit/lines.ts";
import { readSourceFile } from "../../features/edit/source-file.ts";
import { findSymbol } from "../../features/graph/find-symbol.ts";
import { languageOf } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";

/** The symbol behind an id or a name, which must not be a whole file. */
export function findDeclaration(project: Project, idOrName: string): CodeSymbol {
  const symbol = findSymbol(project, idOrName);
  if (symbol.kind !== "file") return symbol;
  const message = `${symbol.id} is a file. Name a symbol in it; tracedecay_source_outline lists them.`;
  throw new Refusal("invalid_request", "not_a_symbol", message);
}

/** Where a symbol stands whose declaration is to be edited as text. */
export function locateDeclaration(project: Project, symbol: CodeSymbol): { file: ParsedFile; declaration: Declared } {
  const { id, file: path, start, end } = symbol;
  if (languageOf(path)?.isEncoded) {
    const message = `${id} is stored in ${path} as escaped text, which symbol edits cannot write. Use tracedecay_str_replace on the file's raw text.`;
    throw new Refusal("unsupported", "encoded_source", message);
  }
  const { comments, directives, symbols } = project.syntaxOf(path);
  const { commentStart, attributesStart } = symbols[project.symbolsIn(path).findIndex((each) => each.id === id)] ?? {};
  return {
    file: { ...readSourceFile(project.root, path), comments, directives },
    declaration: { start, end, commentStart, attributesStart },
  };
}

/** Refuses if an argument that the caller gave differs from the true value of the same name. */
export function checkIdentities<Given extends object>(
  given: Given,
  actual: { [Name in keyof Given]?: unknown },
  subject: string,
): void {
  for (const name of Object.keys(actual) as (keyof Given & string)[]) {
    if (given[name] === undefined || given[name] === actual[name]) continue;
    const values = `${JSON.stringify(actual[name])}, not ${JSON.stringify(given[name])}`;
    const message = `The ${name} of ${subject} is ${values}. Check that you mean this one, then correct ${name}.`;
    throw new Refusal("invalid_request", "identity_mismatch", message);
  }
}
