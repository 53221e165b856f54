import type { RoutesArgs } from "../../../generated/builtin-types.ts";
import { WEB_FRAMEWORKS } from "../../frameworks/registry.ts";
import { matchUrl } from "../../index/routes/match.ts";
import { isComplete, type Route, type RouteTable } from "../../index/routes/route.ts";
import { routesOf } from "../../index/routes/routes.ts";
import { unreadFrameworks } from "../../index/routes/unread.ts";
import * as is from "../results.ts";
import { count, name, object, text } from "../schema.ts";
import { narrowingOf } from "../search/narrowing.ts";
import { counted, skippedNote, textOf } from "../shared/format.ts";
import { pageOf } from "../shared/paging.ts";
import { defineTool, type ToolContext } from "../tool.ts";
import { routeLine, summarizeRoute } from "./route-lines.ts";

const DEFAULT_ROUTES = 100;

export const routes = defineTool<RoutesArgs>({
  name: "tracedecay_routes",
  description: "Lists HTTP routes: method, full path with its prefixes, and handler.",
  parameters: object({
    path: name("Folder, file or glob, or the start of a URL"),
    limit: count(DEFAULT_ROUTES),
    cursor: text(),
  }),
  read_only: true,
  group: "code navigation",
  policy: { engine_only: true, cursor_argument: "cursor" },
  result: is.object({ routes: is.list(is.object({ method: is.text, path: is.text, handler: is.text })) }),
  async run({ path, limit = DEFAULT_ROUTES, cursor }, context) {
    const { project } = context;
    const table = await routesOf(project);
    const found = path === undefined ? table.routes : narrowed(table, path, context);
    const notes = [...unreadFrameworks(project, table), ...table.notes];
    const page = pageOf(found, {
      query: [project.root, "routes", path],
      version: project.generation,
      cursor,
      limit,
      row: routeLine,
    });
    const frameworks = [...new Set(found.map(({ framework }) => framework))].join(", ");
    const unread = found.filter((route) => !isComplete(route)).length;
    return {
      text: textOf(
        found.length > 0
          ? `${counted(found.length, "route")} (${frameworks}) by path, without those in tests:`
          : noRoutes(table.routes.length, path),
        page.lines,
        unread > 0 && `${counted(unread, "route")} with a part in «» that cannot be read without running the code.`,
        notes,
        skippedNote(project),
      ),
      data: {
        routes: page.items.map(summarizeRoute),
        total: found.length,
        unreadable_count: unread,
        notes,
        next_cursor: page.nextCursor,
      },
    };
  },
});

/** A path that begins with a slash and lies outside the project is a URL. */
function narrowed(table: RouteTable, path: string, context: ToolContext): Route[] {
  const all = table.routes;
  if (path.startsWith("/") && !path.startsWith(context.project.root)) {
    const named = new Set(matchUrl(table, path).routes);
    return all.filter((route) => named.has(route) || route.path.replace(/^«.*?»/, "").startsWith(path));
  }
  const { within } = narrowingOf({ path }, context);
  return all.filter(({ file, handler }) => within?.(file) || (handler && within?.(handler.file)));
}

function noRoutes(total: number, path: string | undefined): string {
  if (total > 0) return `None of the project's ${counted(total, "route")} is under ${path}.`;
  const known = WEB_FRAMEWORKS.map((framework) => framework.name);
  return `No route found outside tests. Only these frameworks are read: ${known.sort().join(", ")}. For another, use tracedecay_grep.`;
}
