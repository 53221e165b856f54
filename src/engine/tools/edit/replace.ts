import type { ReplaceSymbolArgs, StrReplaceArgs } from "../../../generated/builtin-types.ts";
import { changeOf } from "../../edit/change.ts";
import { replaceDeclaration } from "../../edit/replace-declaration.ts";
import { replaceText } from "../../edit/replace-text.ts";
import { readSourceFile } from "../../edit/source-file.ts";
import type { Project } from "../../model/project.ts";
import { NODE_ID, name, object } from "../schema.ts";
import { defineTool } from "../tool.ts";
import type { Plan } from "./answers.ts";
import { findDeclaration } from "./identities.ts";
import { TWO_CALL_ARGUMENTS, TWO_CALLS, withDryRun } from "./parameters.ts";
import { previewOrApply } from "./two-calls.ts";

export const strReplace = defineTool<StrReplaceArgs>({
  name: "tracedecay_str_replace",
  description: `Replaces one piece of text in a file, with a preview and a rollback.\n\n${TWO_CALLS}`,
  parameters: withDryRun(
    object(
      {
        path: name("A file in the project, from its root"),
        old_str: name("Text that occurs exactly once. Line ends need not match the file's"),
        new_str: { type: "string", description: "Inserted as written, with the file's line ends" },
        ...TWO_CALL_ARGUMENTS,
      },
      "path",
      "old_str",
      "new_str",
    ),
    false,
  ),
  read_only: false,
  group: "edit",
  policy: { path_arguments: ["path"], preview: { by_default: false } },
  run(args, { project: { root } }) {
    return previewOrApply({ kind: "str_replace", root, args, plan: () => planText(root, args) });
  },
});

export const replaceSymbol = defineTool<ReplaceSymbolArgs>({
  name: "tracedecay_replace_symbol",
  description: `Replaces the whole declaration of a function, method, class or other symbol.\n\n${TWO_CALLS}`,
  parameters: withDryRun(
    object(
      {
        symbol: NODE_ID,
        new_source: {
          type: "string",
          description:
            "The whole new declaration: decorators, export and other modifiers, overloads, signature and body. It is indented to fit. The comment above the symbol stays, unless this begins with a comment to replace it",
        },
        ...TWO_CALL_ARGUMENTS,
      },
      "symbol",
      "new_source",
    ),
    false,
  ),
  read_only: false,
  group: "edit",
  policy: { path_arguments: [], preview: { by_default: false } },
  run(args, { project }) {
    return previewOrApply({ kind: "replace_symbol", root: project.root, args, plan: () => planSymbol(project, args) });
  },
});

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
