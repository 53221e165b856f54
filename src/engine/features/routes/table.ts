/** Collects routes and mounts as they are met, and joins them into full paths at the end. */

import type { Code } from "../../languages/api/routing/code.ts";
import type { Framework, Handler, Router } from "../../languages/api/routing/framework.ts";
import { isUnreadable, unreadable } from "../../languages/api/routing/rules.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Gaps } from "./gaps.ts";

const MAX_PREFIXES = 200;
const UNKNOWN_PREFIX = unreadable("unknown prefix");

export interface Route {
  /** In upper case. `ANY` if the framework passes every method to the handler. */
  method: string;
  /** As the framework spells it. A part that cannot be read is in «». */
  path: string;
  framework: string;
  handler?: CodeSymbol;
  /** The handler's id, or its text if it is no symbol of the project. An inline one is named by its route. */
  handlerName: string;
  isInline: boolean;
  /** Where it is declared, with its middleware and any inline handler. */
  file: string;
  line: number;
  endLine: number;
}

interface Entry {
  /** The entry is void if a real call of this function was found as well. */
  trial?: Code;
}
type Declared = Entry &
  Pick<Route, "method" | "path" | "file" | "line" | "endLine"> & { router: Router; handler: Handler };
type Mount = Entry & { parent: Router; child: Router; prefix: string; replacesPrefix?: boolean };

export class Table {
  readonly declared: Declared[] = [];
  readonly mounts: Mount[] = [];
  readonly notes = new Set<string>();

  routes(called: ReadonlySet<Code>, gaps: Gaps): Route[] {
    const holds = ({ trial }: Entry) => !trial || !called.has(trial);
    const mountsOf = Map.groupBy(this.mounts.filter(holds), ({ child }) => child);
    const known = new Map<Router, string[]>();
    const prefixesOf = (router: Router): string[] => {
      const cached = known.get(router);
      if (cached || router.isRemoved) return cached ?? [];
      known.set(router, []);
      const { framework } = router;
      const mounted = (mountsOf.get(router) ?? []).flatMap(({ parent, prefix, replacesPrefix }) =>
        prefixesOf(parent).map((above) =>
          join(framework, join(framework, above, prefix), replacesPrefix ? "" : router.prefix),
        ),
      );
      const all =
        mounted.length > 0
          ? [...new Set(mounted)]
          : [
              join(
                framework,
                router.isRoot ? "" : `${UNKNOWN_PREFIX}${framework.slashes === "verbatim" ? "/" : ""}`,
                router.prefix,
              ),
            ];
      if (all.length > MAX_PREFIXES)
        this.notes.add(`A router has over ${MAX_PREFIXES} prefixes. The others are left out.`);
      known.set(router, all.slice(0, MAX_PREFIXES));
      return prefixesOf(router);
    };
    const routes = this.declared.filter(holds).flatMap(({ router, handler, trial: _, ...declared }) =>
      (gaps.attempt(declared.file, () => prefixesOf(router)) ?? []).map((prefix): Route => {
        const path = finished(router.framework, join(router.framework, prefix, declared.path));
        const name = handler.symbol?.id ?? handler.name;
        const handlerName = name ?? `${declared.method} ${path}`;
        return {
          ...declared,
          path,
          framework: router.framework.name,
          handler: handler.symbol,
          handlerName,
          isInline: !name,
        };
      }),
    );
    return [
      ...new Map(
        routes.map((route) => [[route.method, route.path, route.handlerName, route.file].join(), route]),
      ).values(),
    ];
  }
}

export const isComplete = ({ method, path }: Route): boolean => !isUnreadable(method + path);

function join({ slashes }: Framework, prefix: string, path: string): string {
  if (prefix === "" || path === "" || slashes === "verbatim") return prefix + path;
  return `${prefix.replace(/\/+$/, "")}/${path.replace(/^\/+/, "")}`;
}

function finished({ slashes }: Framework, path: string): string {
  const rooted = /^[/«]/.test(path) ? path : `/${path}`;
  return slashes === "trimmed" ? rooted.replace(/(?<=.)\/$/, "") : rooted;
}
