import type { Route } from "../../index/routes/route.ts";
import { clip } from "../shared/budget.ts";
import { textOf } from "../shared/format.ts";
import type { Answer } from "../tool.ts";

const MAX_IN_TEXT = 5;
const MAX_IN_DATA = 200;
const MAX_LINE = 240;

export const summarizeRoute = ({ method, path, name, handlerName, framework, file, line }: Route) => ({
  method,
  path,
  ...(name && { name }),
  handler: handlerName,
  framework,
  file,
  line,
});

/** `GET /a/:id -> src/a.ts#read (src/app.ts:12)` */
export function routeLine({ method, path, name, handler, handlerName, isInline, file, line }: Route): string {
  const place = handler?.file === file ? `L${line}` : `${file}:${line}`;
  return `${method} ${path} -> ${isInline ? "inline" : handlerName} (${place})${name ? ` as ${name}` : ""}`;
}

/** Routes as part of another tool's answer. Text and data are empty when there are none. */
export function mentionRoutes(heading: string, routes: readonly Route[], limit = MAX_IN_TEXT): Answer {
  if (routes.length === 0) return { text: "", data: {} };
  const rest = routes.length - limit;
  const lines = routes.slice(0, limit).map((route) => clip(routeLine(route), MAX_LINE));
  return {
    text: textOf(heading, lines, rest > 0 && `And ${rest} more; tracedecay_routes lists all routes.`),
    data: { routes: routes.slice(0, MAX_IN_DATA).map(summarizeRoute), route_count: routes.length },
  };
}
