import type { ReplaceSymbolArgs, StrReplaceArgs } from "../../../generated/builtin-types.ts";
import { changeOf, contentsOf } from "../../edit/change.ts";
import { replaceDeclaration } from "../../edit/replace-declaration.ts";
import { replaceText } from "../../edit/replace-text.ts";
import { readSourceFile } from "../../edit/source-file.ts";
import type { CodeSymbol } from "../../model.ts";
import type { Project } from "../../project.ts";
import { Refusal } from "../../refusal.ts";
import { findSymbol } from "../query/find-symbol.ts";
import type { Handler } from "../tool.ts";
import type { Plan } from "./answers.ts";
import { extractFrom } from "./syntax-warnings.ts";
import { previewOrApply } from "./two-calls.ts";

export const strReplace: Handler<StrReplaceArgs> = (args, { project: { root } }) =>
  previewOrApply({ kind: "str_replace", root, args, plan: () => planText(root, args) });

export const replaceSymbol: Handler<ReplaceSymbolArgs> = (args, { project }) =>
  previewOrApply({ kind: "replace_symbol", root: project.root, args, plan: () => planSymbol(project, args) });

function planText(root: string, { path, old_str, new_str }: StrReplaceArgs): Plan {
  const file = readSourceFile(root, path);
  const change = changeOf(file, [replaceText(file, old_str, new_str)]);
  return { changes: [change], report: { title: `replace text in ${file.path}`, notes: [], data: {} } };
}

async function planSymbol(project: Project, args: ReplaceSymbolArgs): Promise<Plan> {
  const { id, kind, file: path } = findSymbol(project, args.symbol);
  if (kind === "file") {
    const message = `${id} is a file. Name a symbol in it, or use tracedecay_str_replace.`;
    throw new Refusal("invalid_request", "not_a_symbol", message);
  }
  const file = readSourceFile(project.root, path);
  // The range comes from the very text that is edited, since the index may be a moment older.
  const symbol = await symbolIn(path, file.text, id);
  if (!symbol) throw new Refusal("stale", "stale_state", `${path} changed during the call. Preview the edit again.`);
  const change = changeOf(file, [replaceDeclaration(file.text, symbol, args.new_source)]);
  const replaced = await symbolIn(path, contentsOf(project.root, change).after, id);
  return { changes: [change], report: { title: `replace ${id}`, notes: lossWarnings(symbol, replaced), data: {} } };
}

const symbolIn = async (path: string, text: string, id: string): Promise<CodeSymbol | undefined> =>
  (await extractFrom(path, text))?.symbols.find((symbol) => symbol.id === id);

function lossWarnings(before: CodeSymbol, after: CodeSymbol | undefined): string[] {
  if (!after) return [`Warning: new_source does not declare ${before.name}, and its uses are not updated.`];
  if (!before.exported || after.exported) return [];
  return [`Warning: ${before.name} is no longer exported. To keep it so, include its modifiers in new_source.`];
}
