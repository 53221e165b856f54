/** `overview`: a codebase on one page. */
import type { OverviewArgs } from "../../../generated/builtin-types.ts";
import { codebaseOf } from "../../features/structure/codebase.ts";
import { overviewOf } from "../../features/structure/overview.ts";
import type { Package } from "../../features/structure/packages.ts";
import { routesOf } from "../../index/routes/routes.ts";
import * as is from "../results.ts";
import { count, object } from "../schema.ts";
import { NARROWING } from "../search/narrowing.ts";
import { clip, sizeOf } from "../shared/budget.ts";
import { counted, someOf, summarize, textOf } from "../shared/format.ts";
import { defineTool } from "../tool.ts";
import { ANALYSIS_TOOL, languageCounts, unreadNote, withinOf } from "./listing.ts";

const MAX_CHARS = 3000;
const DEFAULT_LIMIT = 14;
const MAX_DEPENDENCIES = 4;
const MAX_COMMAND_FOLDERS = 3;
/** A folder that all packages share is named once if it is longer than this. */
const SHORT_PREFIX = 8;

type Overview = ReturnType<typeof overviewOf>;

export const overview = defineTool<OverviewArgs>({
  name: "tracedecay_overview",
  description:
    "Explains an unfamiliar codebase on one page: its languages, architecture, packages and their dependencies, entry points, central symbols, and how to build and test.",
  parameters: object({ path: NARROWING.path, limit: count(DEFAULT_LIMIT) }),
  ...ANALYSIS_TOOL,
  policy: { engine_only: true },
  result: is.object({ entry_points: is.paths, central: is.symbols, commands: is.commands }),
  async run({ path, limit = DEFAULT_LIMIT }, context) {
    const { project } = context;
    const within = withinOf({ path }, context);
    const found = overviewOf(project, await codebaseOf(project), within);
    const routes = (await routesOf(project)).routes.filter(({ file }) => within(file));
    const served = routes.length > 0 && `Serves ${counted(routes.length, "HTTP route")}: see tracedecay_routes.`;
    const note = textOf(served, unreadNote(project));
    let shown = Math.min(limit, MAX_CHARS / 20);
    while (shown > 1 && sizeOf(textOf(pageText(found, shown), note)) > MAX_CHARS) shown--;
    const { languages, packages, programs, api, central, commands } = found;
    return {
      text: clip(textOf(pageText(found, shown), note), MAX_CHARS),
      data: {
        languages,
        packages: packages.map(({ name, path, files, dependsOn }) => ({
          name,
          path,
          files: files.length,
          depends_on: dependsOn,
        })),
        entry_points: [...new Set([...programs, ...api])],
        central: central.slice(0, limit).map(({ symbol, score }) => ({ ...summarize(symbol), score })),
        commands,
      },
    };
  },
});

function pageText({ languages, roles, packages, programs, api, central, commands }: Overview, limit: number): string {
  const few = Math.ceil(limit / 2);
  const aside = Object.entries(roles).flatMap(([role, files]) =>
    role === "product" ? [] : counted(files, `${role} file`),
  );
  const byFolder = [...Map.groupBy(commands, ({ cwd }) => cwd)].map(
    ([cwd, own]) => `${cwd === "." ? "" : `in ${cwd}: `}${own.map(({ command }) => `\`${command}\``).join(" ")}`,
  );
  return textOf(
    `Languages: ${languageCounts(languages) || "none indexed"}.${aside.length > 0 ? ` Left out below: ${aside.join(", ")}.` : ""}`,
    packages.length > 0 && packageLines(packages, limit),
    programs.length > 0 && `Programs start in: ${someOf(programs, few)}`,
    api.length > 0 && `Public API: ${someOf(api, few)}`,
    programs.length + api.length === 0 && "No entry point was found.",
    central.length > 0 && "Central symbols, by the number of files that use them:",
    central.slice(0, Math.ceil(limit * 0.7)).map(({ symbol, score }) => `  ${score} ${symbol.id}`),
    `Build and test: ${someOf(byFolder, Math.min(few, MAX_COMMAND_FOLDERS)) || "no known manifest gives commands"}`,
    "Give path for one part. tracedecay_health lists problems.",
  );
}

function packageLines(packages: Package[], limit: number): string[] {
  const shown = packages.slice(0, limit);
  const prefix = sharedFolder(shown.map(({ path }) => `${path}/`));
  const short = (path: string) =>
    `${path}/`.startsWith(prefix) ? path.slice(prefix.length) || "." : prefix ? `/${path}` : path;
  const rows = shown.map(({ name, path, files, dependsOn }) => {
    const used = someOf(
      dependsOn.map((other) => short(other.path)),
      MAX_DEPENDENCIES,
    );
    return `  ${short(path)} (${name === path ? "" : `${name}, `}${files.length})${used && ` → ${used}`}`;
  });
  const rest = packages.slice(limit);
  return [
    `Parts${prefix && ` in ${prefix}`} (files) → what they use, most first:`,
    ...rows,
    ...(rest.length > 0
      ? [
          `  and ${someOf(
            rest.map(({ path }) => short(path)),
            limit,
          )}`,
        ]
      : []),
  ];
}

function sharedFolder(folders: string[]): string {
  let prefix = folders.length > 1 ? (folders[0] as string) : "";
  while (!folders.every((folder) => folder.startsWith(prefix))) prefix = prefix.replace(/[^/]*\/$/, "");
  return prefix.length > SHORT_PREFIX ? prefix : "";
}
