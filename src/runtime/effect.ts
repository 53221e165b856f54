import type { Arguments, CatalogEntry } from "../catalog/types.ts";
import { pathInside } from "../workspace/paths.ts";
import { NotSent, type Route } from "./backend.ts";
import { digestOf, stringAt, valueAt } from "./json.ts";

export type Effect = "read" | "preview" | "mutation";

const SELECTORS = ["project", "project_selector", "project_path", "project_id", "cwd", "response_handle_project_root"];
const USER_SCOPES = [
  { argument: "memory_scope", values: ["user"], reaches: "your memory for all projects" },
  { argument: "storage_scope", values: ["user"], reaches: "your storage for all projects" },
];
/** These say how a change is sent, not what it is. */
const DELIVERY_ARGUMENTS = new Set([
  "accepted_preview",
  "attempt_idempotency_key",
  "confirm",
  "dry_run",
  "expected_state",
  "format",
  "idempotency_key",
  "verify",
]);

export function effectOf({ read_only, policy }: CatalogEntry, args: Arguments): Effect {
  if (read_only) return "read";
  return policy?.preview && (args.dry_run ?? policy.preview.by_default) === true ? "preview" : "mutation";
}

export function refuseSelectors(entry: CatalogEntry, args: unknown): void {
  if (entry.read_only) return;
  const selectors = [...SELECTORS, ...(entry.policy?.selector_arguments ?? [])];
  const selector = selectors.find((name) => (valueAt(args, name) ?? undefined) !== undefined);
  if (!selector) return;
  throw new NotSent(
    `${entry.name} changes things, so it works only on the current project and refuses the project selector ` +
      `\`${selector}\` (${JSON.stringify(valueAt(args, selector))}). Leave it out, or start the agent in that project.`,
  );
}

/** The paths that a mutation's own arguments say it writes to. */
export const pathsNamedBy = ({ policy }: CatalogEntry, args: Arguments): string[] =>
  (policy?.path_arguments ?? ["path", "file", "dest_file"]).flatMap((name) => stringAt(args, name) ?? []);

/** What a mutation touches outside its project, in words for the user. */
export function reachBeyond(entry: CatalogEntry, args: Arguments, { root }: Route): string[] {
  const scopes = [...(entry.policy?.beyond_project ?? []), ...USER_SCOPES].filter(({ argument, values }) => {
    const value = valueAt(args, argument) ?? undefined;
    return value !== undefined && (!values || values.includes(String(value)));
  });
  const outside = pathsNamedBy(entry, args).filter(
    (path) => path.startsWith("~") || pathInside(root, path) === undefined,
  );
  return [...scopes.slice(0, 1).map(({ reaches }) => reaches), ...outside.map((path) => `the outside path ${path}`)];
}

/** Equal for a preview and its apply, and for two attempts at one change under different keys. */
export function changeOf({ name, policy }: CatalogEntry, args: Arguments, { root }: Route): string {
  const change = Object.entries(args)
    .filter(([key]) => !DELIVERY_ARGUMENTS.has(key))
    .map(([key, value]) => {
      const isPath = typeof value === "string" && policy?.path_arguments?.includes(key);
      return [key, isPath ? (pathInside(root, value) ?? value) : value];
    });
  return digestOf([root, name, Object.fromEntries(change)]);
}
