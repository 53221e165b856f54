/** The tool that moves a declaration to another file. */
import type { MoveSymbolArgs } from "../../../generated/builtin-types.ts";
import { planMove } from "../../features/edit/move/plan.ts";
import type { Project } from "../../model/project.ts";
import { NODE_ID, name, object } from "../schema.ts";
import { notCovered } from "../shared/not-covered.ts";
import { defineTool } from "../tool.ts";
import type { Plan } from "./answers.ts";
import { EDIT_RESULT } from "./answers.ts";
import { findDeclaration } from "./identities.ts";
import { TWO_CALL_ARGUMENTS, TWO_CALLS, withDryRun } from "./parameters.ts";
import { describeSites, distinct } from "./rename-sites.ts";
import { previewOrApply } from "./two-calls.ts";

export const moveSymbol = defineTool<MoveSymbolArgs>({
  name: "tracedecay_move_symbol",
  description: `Moves a top-level TypeScript, JavaScript or Python symbol to another file, with the imports that it needs.\n\nA move that would close an import cycle or lose a use is refused. ${TWO_CALLS}`,
  parameters: withDryRun(
    object(
      {
        symbol: NODE_ID,
        dest_file: name("From the project's root. It is created if its folder exists"),
        update_references: {
          type: "boolean",
          default: false,
          description: "Point other files' imports at dest_file. Without it the old file re-exports the symbol",
        },
        ...TWO_CALL_ARGUMENTS,
      },
      "symbol",
      "dest_file",
    ),
    true,
  ),
  read_only: false,
  group: "edit",
  policy: { path_arguments: ["dest_file"], preview: { by_default: true } },
  result: EDIT_RESULT,
  run(given, { project }) {
    const args = { ...given, dry_run: given.dry_run ?? true };
    return previewOrApply({ kind: "move_symbol", root: project.root, args, plan: () => plan(project, args) });
  },
});

async function plan(project: Project, args: MoveSymbolArgs): Promise<Plan> {
  const symbol = findDeclaration(project, args.symbol);
  const { changes, to, whyPassedOn, possible } = await planMove(
    project,
    symbol,
    args.dest_file,
    args.update_references ?? false,
  );
  const sites = describeSites({ possible: distinct(possible) }, ["possible"]);
  const passedOn = whyPassedOn && `${symbol.file} still passes ${symbol.name} on, since ${whyPassedOn}.`;
  const unseen = notCovered(project, [symbol]);
  const notes = [unseen.text, passedOn ?? "", sites.text].filter(Boolean);
  return { changes, report: { title: `move ${symbol.id} to ${to}`, notes, data: { ...sites.data, ...unseen.data } } };
}
