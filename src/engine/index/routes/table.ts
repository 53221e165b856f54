/** Collects routes and mounts as they are met, and joins them into full paths at the end. */
import type { WebFramework } from "../../frameworks/api/framework.ts";
import { unreadable } from "../../frameworks/api/route-rules.ts";
import type { Declaration, Router, Value } from "../../frameworks/api/routing.ts";
import type { Code } from "../../languages/api/routing/code.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { Gaps } from "./gaps.ts";
import type { Route } from "./route.ts";

const MAX_PREFIXES = 200;
/** A program often has a second server, for metrics or health. */
const MAX_SERVERS = 2;
const UNKNOWN_PREFIX = unreadable("unknown prefix");

interface Entry {
  /** The entry is void if a real call of this function was found as well. */
  trial?: Code;
}
type Declared = Entry & Pick<Route, "file" | "line" | "endLine"> & { router: Router; declaration: Declaration };
export interface Mount extends Entry {
  parent: Router;
  child: Router;
  prefix: string;
  replacesPrefix?: boolean;
  /** As the call has it. */
  given?: Value;
  /** What it mounts is the project's own and could not be read, so it may be any router. */
  takesAny?: boolean;
}

/** What goes before the paths and the names of a router's routes. */
interface Prefix {
  path: string;
  name: string;
}

export class Table {
  readonly declared: Declared[] = [];
  readonly mounts: Mount[] = [];
  readonly notes = new Set<string>();
  readonly #prefixes = new Map<Router, Prefix[]>();
  #mountsOf = new Map<Router, Mount[]>();
  #doubtedRoots = new Set<Router>();

  routes(called: ReadonlySet<Code>, gaps: Gaps): Route[] {
    const holds = ({ trial }: Entry) => !trial || !called.has(trial);
    this.#mountsOf = Map.groupBy(this.mounts.filter(holds), ({ child }) => child);
    this.#doubtedRoots = this.#mayBeMounted(this.mounts.filter(holds), this.declared.filter(holds));
    const routes = this.declared.filter(holds).flatMap((declared) => {
      const prefixes = gaps.attempt(declared.file, () => this.#prefixesOf(declared.router)) ?? [];
      return prefixes.flatMap((prefix) => routesAt(prefix, declared));
    });
    this.#noteStrays(this.declared.filter(holds));
    return distinct(routes, ({ method, path, name, handlerName, file }) => [method, path, name, handlerName, file]);
  }

  /** An application and a part of one are often made alike, so a part whose mount is out of sight passes for an application. */
  #noteStrays(declared: Declared[]): void {
    const own = declared.filter(({ file }) => !isTestPath(file));
    for (const [{ name }, all] of Map.groupBy(own, ({ router }) => router.framework)) {
      const tops = new Set(this.#rootsOf(all)).difference(this.#doubtedRoots);
      if (tops.size > MAX_SERVERS)
        this.notes.add(
          `${tops.size} routers of ${name} are listed from the root. Some may lack the prefix of a mount that is not read.`,
        );
    }
  }

  /** Of several routers that seem to take requests themselves, any may be what was mounted unread. */
  #mayBeMounted(mounts: Mount[], declared: Declared[]): Set<Router> {
    const open = mounts.filter(({ takesAny }) => takesAny).map(({ parent }) => parent);
    if (open.length === 0) return new Set();
    const above = this.#withAncestors(open);
    const frameworks = new Set(open.map(({ framework }) => framework));
    const roots = this.#rootsOf(declared).filter(({ framework }) => frameworks.has(framework));
    return new Set(roots.length > 1 ? roots.filter((router) => !above.has(router)) : []);
  }

  #rootsOf(declared: Declared[]): Router[] {
    const routers = this.#withAncestors(declared.map(({ router }) => router));
    return [...routers].filter((router) => router.isRoot && !this.#mountsOf.has(router));
  }

  #withAncestors(routers: Router[]): Set<Router> {
    const all = new Set(routers);
    for (const router of all) for (const { parent } of this.#mountsOf.get(router) ?? []) all.add(parent);
    return all;
  }

  #prefixesOf(router: Router): Prefix[] {
    const known = this.#prefixes.get(router);
    if (known || router.isRemoved) return known ?? [];
    this.#prefixes.set(router, []);
    const { framework, namePrefix = "" } = router;
    const mounts = this.#mountsOf.get(router) ?? [];
    const mounted = mounts.flatMap(({ parent, prefix, replacesPrefix }) =>
      this.#prefixesOf(parent).map((above) => ({
        path: join(framework, join(framework, above.path, prefix), replacesPrefix ? "" : router.prefix),
        name: above.name + namePrefix,
      })),
    );
    const isRoot = router.isRoot && !this.#doubtedRoots.has(router);
    const alone = { path: join(framework, isRoot ? "" : UNKNOWN_PREFIX, router.prefix), name: namePrefix };
    const all = mounted.length > 0 ? this.#withoutBasePaths(distinct(mounted, Object.values)) : [alone];
    if (all.length > MAX_PREFIXES)
      this.notes.add(`A router has over ${MAX_PREFIXES} prefixes. The others are left out.`);
    this.#prefixes.set(router, all.slice(0, MAX_PREFIXES));
    return this.#prefixesOf(router);
  }

  /** An optional base path would list every route twice. */
  #withoutBasePaths(prefixes: Prefix[]): Prefix[] {
    const paths = new Set(prefixes.map(({ path }) => path));
    return prefixes.filter(({ path }) => {
      const [, base, rest = ""] = /^(«[^»]*»)(.*)$/s.exec(path) ?? [];
      const isTwin = base !== undefined && paths.has(rest);
      if (isTwin) this.notes.add(`Some routes may also be served under ${base}.`);
      return !isTwin;
    });
  }
}

function distinct<Item extends object>(items: Item[], keyOf: (item: Item) => unknown[]): Item[] {
  return [...new Map(items.map((item) => [keyOf(item).join(), item])).values()];
}

function routesAt(prefix: Prefix, { router: { framework }, declaration, file, line, endLine }: Declared): Route[] {
  const { symbol, name: written, action } = declaration.handler;
  const path = finished(framework, join(framework, prefix.path, declaration.path));
  return declaration.methods.map((method) => ({
    method,
    path,
    name: declaration.name && prefix.name + declaration.name,
    action,
    framework: framework.name,
    handler: symbol && { id: symbol.id, file: symbol.file },
    handlerName: symbol?.id ?? written ?? `${method} ${path}`,
    isInline: !symbol && !written,
    file,
    line,
    endLine,
  }));
}

function join({ routes }: WebFramework, prefix: string, path: string): string {
  if (prefix === "" || path === "") return prefix + path;
  if (routes.slashes === "verbatim" && prefix !== UNKNOWN_PREFIX) return prefix + path;
  return `${prefix.replace(/\/+$/, "")}/${path.replace(/^\/+/, "")}`;
}

function finished({ routes }: WebFramework, path: string): string {
  const rooted = /^[/«]/.test(path) ? path : `/${path}`;
  return routes.slashes === "trimmed" ? rooted.replace(/(?<=.)\/$/, "") : rooted;
}
