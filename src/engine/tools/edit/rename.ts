/** The tools that preview and apply a rename. */
import type { RenamePreviewArgs, RenameSymbolArgs } from "../../../generated/builtin-types.ts";
import { pathInside } from "../../../workspace/paths.ts";
import { Refusal } from "../../base/refusal.ts";
import { expectedStateOf, type FileChange } from "../../features/edit/change.ts";
import { digestOf } from "../../features/edit/digest.ts";
import { changesOfRename } from "../../features/edit/rename/changes.ts";
import { planRename } from "../../features/edit/rename/plan.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { languageNamed, languageOf, loadLanguage } from "../../languages/registry.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { NODE_ID, name, object } from "../schema.ts";
import { someOf, textOf } from "../shared/format.ts";
import { notCovered } from "../shared/not-covered.ts";
import { type Answer, defineTool } from "../tool.ts";
import type { Plan } from "./answers.ts";
import { EDIT_RESULT } from "./answers.ts";
import { checkIdentities, findDeclaration } from "./identities.ts";
import { CHECKED, DIGEST, TWO_CALL_ARGUMENTS, TWO_CALLS, withDryRun } from "./parameters.ts";
import { describeSites, renameSites } from "./rename-sites.ts";
import { previewOrApply } from "./two-calls.ts";

const MAX_NAMED_RELATIVES = 8;

export const renamePreview = defineTool<RenamePreviewArgs>({
  name: "tracedecay_rename_preview",
  description:
    "Lists the lines that renaming a symbol would touch, and the doubtful ones it would leave.\n\nWorks in every indexed language. tracedecay_rename_symbol makes the change where calls are resolved.",
  parameters: object(
    {
      node_id: NODE_ID,
      new_name: { type: ["string", "null"], minLength: 1, description: "Also checks that this name is valid and free" },
    },
    "node_id",
  ),
  read_only: true,
  group: "edit",
  run(args, { project }) {
    return previewSites(project, findDeclaration(project, args.node_id), args.new_name ?? undefined);
  },
});

export const renameSymbol = defineTool<RenameSymbolArgs>({
  name: "tracedecay_rename_symbol",
  description: `Renames a symbol with its overrides, imports and every certain reference, all or nothing.\n\nWorks in every language whose calls are resolved. Possible references and matches in plain text are listed and left alone. ${TWO_CALLS}`,
  parameters: withDryRun(
    object(
      {
        node_id: NODE_ID,
        new_name: name("A bare identifier"),
        ...TWO_CALL_ARGUMENTS,
        qualified_name: name(CHECKED),
        kind: name(CHECKED),
        file: name(CHECKED),
        old_name: name(CHECKED),
        accepted_preview: {
          ...object(
            {
              preview_id: DIGEST,
              preview_digest: DIGEST,
              plan_digest: DIGEST,
              repository_revision: { type: ["string", "null"] },
              graph_revision: DIGEST,
            },
            "preview_id",
            "preview_digest",
            "plan_digest",
            "graph_revision",
          ),
          description: `From the dry run. ${CHECKED}`,
        },
      },
      "node_id",
      "new_name",
    ),
    true,
  ),
  read_only: false,
  group: "edit",
  policy: { path_arguments: ["file"], preview: { by_default: true } },
  result: EDIT_RESULT,
  async run(given, { project }) {
    const args = { ...given, dry_run: given.dry_run ?? true };
    const symbol = args.dry_run && identifiedSymbol(project, args);
    if (symbol && !(await canRenameIn(project, symbol.file))) return previewSites(project, symbol, args.new_name);
    return previewOrApply({ kind: "rename_symbol", root: project.root, args, plan: () => planEdit(project, args) });
  },
});

async function canRenameIn(project: Project, path: string): Promise<boolean> {
  const language = await loadLanguage(languageNamed(project.files.get(path)?.language ?? ""));
  return language.naming !== undefined;
}

async function previewSites(project: Project, symbol: CodeSymbol, newName: string | undefined): Promise<Answer> {
  const plan = await planRename(project, symbol, newName);
  const refusal = plan ? newName && plan.refusal : unsupported(symbol);
  const sites = describeSites(await renameSites(project, symbol, plan), [
    "possible",
    "references",
    "namesakes",
    "text_only_matches",
  ]);
  const node = identityOf(symbol);
  const unseen = unseenBy(project, symbol);
  const next = refusal ?? `To rename it, call tracedecay_rename_symbol with node_id "${symbol.id}" and new_name.`;
  return {
    text: textOf(`node: ${JSON.stringify(node)}`, next, unseen.text, sites.text),
    data: { node, can_apply: !refusal, ...(refusal && { refusal }), ...sites.data, ...unseen.data },
  };
}

async function planEdit(project: Project, args: RenameSymbolArgs): Promise<Plan> {
  const symbol = identifiedSymbol(project, args);
  const plan = await planRename(project, symbol, args.new_name);
  if (!plan) throw new Refusal("unsupported", "rename_unsupported", unsupported(symbol));
  if (plan.refusal) throw new Refusal("invalid_request", "rename_refused", plan.refusal);
  const changes = changesOfRename(project.root, plan);
  const acceptedPreview = previewIdentities(symbol, args.new_name, changes);
  if (!args.dry_run) checkAccepted(args.accepted_preview, acceptedPreview);
  const { text, data } = describeSites(await renameSites(project, symbol, plan), [
    "possible",
    "namesakes",
    "text_only_matches",
  ]);
  const unseen = unseenBy(project, symbol);
  const { together } = plan;
  const alike = together.length > 0 ? `Renamed with it: ${someOf(together, MAX_NAMED_RELATIVES)}.` : "";
  const notes = [unseen.text, text, alike].filter(Boolean);
  const report = { title: `rename ${symbol.id} to ${args.new_name}`, notes, data: { ...data, ...unseen.data } };
  return { changes, report, acceptedPreview };
}

/** These cover only what the rename reads and writes, so that work on other files does not spoil a preview. */
function previewIdentities(symbol: CodeSymbol, newName: string, changes: FileChange[]): Record<string, string | null> {
  return {
    preview_id: digestOf([symbol.id, newName]),
    preview_digest: expectedStateOf(changes),
    plan_digest: digestOf(changes.map(({ path, splices }) => [path, splices])),
    repository_revision: null,
    graph_revision: digestOf(changes.map(({ path, before }) => [path, before])),
  };
}

function checkAccepted(given: RenameSymbolArgs["accepted_preview"], actual: Record<string, string | null>): void {
  if (!given || digestOf({ repository_revision: null, ...given }) === digestOf(actual)) return;
  const message = "Nothing was written: accepted_preview is stale, or is another rename's. Preview the edit again.";
  throw new Refusal("stale", "stale_state", message);
}

function identifiedSymbol(project: Project, args: RenameSymbolArgs): CodeSymbol {
  const symbol = findDeclaration(project, args.node_id);
  const { name, qualified_name, kind, file } = identityOf(symbol);
  const given = { ...args, file: args.file && (pathInside(project.root, args.file) ?? args.file) };
  checkIdentities(given, { old_name: name, qualified_name, kind, file }, symbol.id);
  return symbol;
}

function identityOf(symbol: CodeSymbol) {
  const { id, name, kind, file, line } = symbol;
  return { id, name, qualified_name: qualifiedName(symbol), kind, file, line };
}

const unsupported = ({ file }: CodeSymbol): string =>
  `Rename does not apply to ${languageOf(file)?.name} files. Change the lines that tracedecay_rename_preview lists with ordinary edits.`;

/** No other file can name a function that is declared inside another. */
function unseenBy(project: Project, symbol: CodeSymbol): Answer {
  const isLocal = symbol.kind === "function" && !symbol.exported && isCallable(project.symbol(symbol.parent ?? ""));
  return notCovered(project, isLocal ? [] : [symbol]);
}
