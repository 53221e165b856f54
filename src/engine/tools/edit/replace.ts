/** The tools that replace text or a declaration. */
import type { MultiStrReplaceArgs, ReplaceSymbolArgs, StrReplaceArgs } from "../../../generated/builtin-types.ts";
import { changeOf } from "../../features/edit/change.ts";
import { replaceDeclaration } from "../../features/edit/replace-declaration.ts";
import { replaceEach, replaceText } from "../../features/edit/replace-text.ts";
import { readSourceFile } from "../../features/edit/source-file.ts";
import type { Project } from "../../model/project.ts";
import { NODE_ID, name, object } from "../schema.ts";
import { defineTool } from "../tool.ts";
import { countOf, EDIT_RESULT, type Plan } from "./answers.ts";
import { findDeclaration, locateDeclaration } from "./identities.ts";
import { TWO_CALL_ARGUMENTS, TWO_CALLS, withDryRun } from "./parameters.ts";
import { previewOrApply } from "./two-calls.ts";

const MAX_PAIRS = 200;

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
  result: EDIT_RESULT,
  run(args, { project: { root } }) {
    return previewOrApply({ kind: "str_replace", root, args, plan: () => planText(root, args) });
  },
});

export const multiStrReplace = defineTool<MultiStrReplaceArgs>({
  name: "tracedecay_multi_str_replace",
  description: `Replaces several pieces of text in one file, all or none.\n\n${TWO_CALLS}`,
  parameters: withDryRun(
    object(
      {
        path: name("A file in the project, from its root"),
        replacements: {
          type: "array",
          minItems: 1,
          maxItems: MAX_PAIRS,
          items: { type: "array", items: { type: "string" }, minItems: 2, maxItems: 2 },
          description:
            "Pairs of [old, new]. Each old text occurs exactly once in the file as it is now, and none overlap",
        },
        ...TWO_CALL_ARGUMENTS,
      },
      "path",
      "replacements",
    ),
    false,
  ),
  read_only: false,
  group: "edit",
  policy: { path_arguments: ["path"], preview: { by_default: false } },
  result: EDIT_RESULT,
  run(args, { project: { root } }) {
    return previewOrApply({ kind: "multi_str_replace", root, args, plan: () => planPairs(root, args) });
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
  result: EDIT_RESULT,
  run(args, { project }) {
    return previewOrApply({ kind: "replace_symbol", root: project.root, args, plan: () => planSymbol(project, args) });
  },
});

function planText(root: string, { path, old_str, new_str }: StrReplaceArgs): Plan {
  const file = readSourceFile(root, path);
  const change = changeOf(file, [replaceText(file, old_str, new_str)]);
  return { changes: [change], report: { title: `replace text in ${file.path}`, notes: [], data: {} } };
}

function planPairs(root: string, { path, replacements }: MultiStrReplaceArgs): Plan {
  const file = readSourceFile(root, path);
  const title = `make ${countOf(replacements.length, "replacement")} in ${file.path}`;
  return { changes: [changeOf(file, replaceEach(file, replacements))], report: { title, notes: [], data: {} } };
}

async function planSymbol(project: Project, args: ReplaceSymbolArgs): Promise<Plan> {
  const symbol = findDeclaration(project, args.symbol);
  const { file, declaration } = locateDeclaration(project, symbol);
  const change = changeOf(file, [await replaceDeclaration(file, declaration, args.new_source)]);
  return { changes: [change], keeps: symbol, report: { title: `replace ${symbol.id}`, notes: [], data: {} } };
}
