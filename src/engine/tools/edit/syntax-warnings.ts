import { contentsOf, type FileChange } from "../../edit/change.ts";
import { withoutByteOrderMark } from "../../edit/source-file.ts";
import type { Extraction } from "../../languages/language.ts";
import { languageOf } from "../../languages/registry.ts";

/** Parses a version of a file that the index may not have seen. Nothing, if it is in no known language. */
export async function extractFrom(path: string, content: string): Promise<Extraction | undefined> {
  return (await languageOf(path)?.load())?.extract(path, withoutByteOrderMark(content));
}

/** A warning and no refusal, since one step of a larger change may well leave a file unparsable. */
export async function syntaxWarnings(root: string, changes: FileChange[]): Promise<string[]> {
  const warnings: string[] = [];
  for (const change of changes) {
    const { before, after } = contentsOf(root, change);
    const errors = (await extractFrom(change.path, after))?.syntaxErrors ?? [];
    const [first] = errors;
    if (!first || errors.length <= ((await extractFrom(change.path, before))?.syntaxErrors.length ?? 0)) continue;
    warnings.push(`Warning: after this edit ${change.path}:${first.line} does not parse: ${first.message}`);
  }
  return warnings;
}
