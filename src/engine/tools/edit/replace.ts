import type { ReplaceSymbolArgs, StrReplaceArgs } from "../../../generated/builtin-types.ts";
import { changeOf } from "../../edit/change.ts";
import { replaceDeclaration } from "../../edit/replace-declaration.ts";
import { replaceText } from "../../edit/replace-text.ts";
import { readSourceFile } from "../../edit/source-file.ts";
import type { Project } from "../../model/project.ts";
import type { Handler } from "../tool.ts";
import type { Plan } from "./answers.ts";
import { findDeclaration } from "./identities.ts";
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

function planSymbol(project: Project, args: ReplaceSymbolArgs): Plan {
  const symbol = findDeclaration(project, args.symbol);
  const file = readSourceFile(project.root, symbol.file);
  const change = changeOf(file, [replaceDeclaration(file.text, symbol, args.new_source)]);
  return { changes: [change], keeps: symbol, report: { title: `replace ${symbol.id}`, notes: [], data: {} } };
}
