/** The tools that insert lines. */
import type { InsertAtArgs, InsertAtSymbolArgs } from "../../../generated/builtin-types.ts";
import { changeOf } from "../../features/edit/change.ts";
import { insertAtAnchor, insertBeside } from "../../features/edit/insert.ts";
import { readSourceFile } from "../../features/edit/source-file.ts";
import type { Project } from "../../model/project.ts";
import { NODE_ID, name, object } from "../schema.ts";
import { defineTool } from "../tool.ts";
import type { Plan } from "./answers.ts";
import { EDIT_RESULT } from "./answers.ts";
import { findDeclaration, locateDeclaration } from "./identities.ts";
import { TWO_CALL_ARGUMENTS, TWO_CALLS, withDryRun } from "./parameters.ts";
import { previewOrApply } from "./two-calls.ts";

export const insertAt = defineTool<InsertAtArgs>({
  name: "tracedecay_insert_at",
  description: `Inserts whole lines after or before a line of a file.\n\n${TWO_CALLS}`,
  parameters: withDryRun(
    object(
      {
        path: name("A file in the project, from its root"),
        anchor: name("A line number, or text that occurs exactly once"),
        content: name("Inserted as written, with the file's line ends"),
        before: { type: "boolean", default: false, description: "Insert above the anchor's line" },
        ...TWO_CALL_ARGUMENTS,
      },
      "path",
      "anchor",
      "content",
    ),
    false,
  ),
  read_only: false,
  group: "edit",
  policy: { path_arguments: ["path"], preview: { by_default: false } },
  result: EDIT_RESULT,
  run(args, { project: { root } }) {
    return previewOrApply({ kind: "insert_at", root, args, plan: () => planAtAnchor(root, args) });
  },
});

export const insertAtSymbol = defineTool<InsertAtSymbolArgs>({
  name: "tracedecay_insert_at_symbol",
  description: `Inserts code after a symbol's declaration, or before it and its comment.\n\n${TWO_CALLS}`,
  parameters: withDryRun(
    object(
      {
        symbol: NODE_ID,
        content: { ...name("It is indented like the symbol, and set off by blank lines"), pattern: "\\S" },
        position: { type: "string", enum: ["before", "after"], default: "after" },
        ...TWO_CALL_ARGUMENTS,
      },
      "symbol",
      "content",
    ),
    false,
  ),
  read_only: false,
  group: "edit",
  policy: { path_arguments: [], preview: { by_default: false } },
  result: EDIT_RESULT,
  run(args, { project }) {
    const plan = () => planAtSymbol(project, args);
    return previewOrApply({ kind: "insert_at_symbol", root: project.root, args, plan });
  },
});

function planAtAnchor(root: string, { path, anchor, content, before }: InsertAtArgs): Plan {
  const file = readSourceFile(root, path);
  const change = changeOf(file, [insertAtAnchor(file, anchor, content, before ? "before" : "after")]);
  return { changes: [change], report: { title: `insert lines in ${file.path}`, notes: [], data: {} } };
}

async function planAtSymbol(
  project: Project,
  { symbol: sought, content, position = "after" }: InsertAtSymbolArgs,
): Promise<Plan> {
  const symbol = findDeclaration(project, sought);
  const { file, declaration } = locateDeclaration(project, symbol);
  const change = changeOf(file, [await insertBeside(file, declaration, content, position)]);
  return { changes: [change], report: { title: `insert code ${position} ${symbol.id}`, notes: [], data: {} } };
}
