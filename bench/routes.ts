/**
 * Compares `routes` with the table that the framework itself builds, for published and for generated applications. Each
 * is installed from its registry and loaded without listening. HEAD and OPTIONS, which frameworks add by themselves, are
 * left out.
 *
 *   tsx bench/routes.ts [-v] [flask django express echo chi gorilla fiber koa nest remix nuxt restFramework proto]
 */
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { cached, commitAll, run, scratch } from "./lib/corpus.ts";
import { product } from "./lib/engines.ts";
import * as go from "./lib/route-apps/go.ts";
import * as node from "./lib/route-apps/node.ts";
import * as python from "./lib/route-apps/python.ts";
import type { GeneratedApp } from "./lib/route-apps/tree.ts";

interface App {
  install: string[];
  /** The application's own code, inside the installation. */
  folder: string;
  /** Where the package holds several servers, the `path` of the one that is compared. */
  path?: string;
}

const APPS: Record<string, App> = {
  flask: { install: ["ihatemoney==6.1.5", "setuptools<80"], folder: "ihatemoney" },
  django: { install: ["postorius==1.3.13"], folder: "postorius" },
  express: { install: ["express-gateway@1.16.11"], folder: "node_modules/express-gateway/lib", path: "lib/rest" },
};
const truthScript = (name: string) => fileURLToPath(new URL(`truth/${name}`, import.meta.url));

const GENERATED: Record<string, GeneratedApp> = { ...go, ...node, ...python };

const installed = (registry: "npm" | "pip", packages: string[]) =>
  cached(`routes-${packages[0]}`, (cwd) => {
    if (registry === "pip")
      run("python3", ["-m", "pip", "install", "--quiet", "--no-compile", "--target", cwd, ...packages]);
    else run("npm", ["install", "--prefix", cwd, "--ignore-scripts", "--no-audit", "--no-fund", ...packages]);
  });

const environment = (libraries: string) => ({
  PATH: process.env.PATH,
  HOME: scratch("home"),
  PYTHONPATH: libraries,
  DO_NOT_TRACK: "1",
});

function rowsOf(root: string, compares: GeneratedApp["compares"], part?: string): string[] {
  type Page = {
    routes: { method: string; path: string; handler: string; name?: string }[];
    next_cursor: string | null;
  };
  const engine = product();
  const rows: string[] = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page: Page = engine.tool<Page>(root, "routes", { path: part, limit: 1000, cursor }).data;
    for (const route of page.routes)
      rows.push(
        [route.method, route.path, ...compares.flatMap((key) => route[key]?.split("#").at(-1) ?? [])].join(" "),
      );
    cursor = page.next_cursor;
  }
  return rows;
}

function report(label: string | undefined, printed: string, rows: string[]): boolean {
  const comparable = (all: string[]) => new Set(all.filter((row) => !/^(HEAD|OPTIONS) /.test(row)));
  const wanted = comparable(JSON.parse(printed.trim().split("\n").at(-1) as string));
  const found = comparable(rows);
  const missing = wanted.difference(found);
  const extra = found.difference(wanted);
  console.log(`${label}: ${wanted.size - missing.size} of ${wanted.size} routes, ${extra.size} extra`);
  for (const row of missing) console.log(`  missing ${row}`);
  for (const row of extra) console.log(`  extra   ${row}`);
  if (process.argv.includes("-v")) for (const row of found) console.log(`  found   ${row}`);
  return wanted.size > 0 && missing.size + extra.size === 0;
}

function comparePublished(framework: string, { install, folder, path }: App): boolean {
  const isNode = framework === "express";
  const libraries = installed(isNode ? "npm" : "pip", install);
  const options = { cwd: scratch("app"), env: environment(libraries) };
  const printed = isNode
    ? run(process.execPath, [truthScript("express-routes.mjs"), join(libraries, folder)], options)
    : run("python3", ["-B", truthScript("python-routes.py"), framework], options);
  const root = scratch("corpus");
  cpSync(join(libraries, folder), join(root, isNode ? "lib" : folder), { recursive: true });
  commitAll(root);
  // Express keeps no more of a handler than its function, so only Python's handlers are compared.
  return report(install[0], printed, rowsOf(root, isNode ? [] : ["handler"], path));
}

function compareGenerated({ registry, install, files, command, compares }: GeneratedApp): boolean {
  const cwd = scratch("app");
  const module =
    registry === "go" ? { "go.mod": `module app\ngo 1.22\nrequire ${install[0]?.replace("@", " ")}\n` } : {};
  for (const [path, text] of Object.entries({ ...files, ...module })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  commitAll(cwd);
  const rows = rowsOf(cwd, compares);
  const libraries = registry === "go" ? undefined : installed(registry, install);
  if (registry === "npm") symlinkSync(`${libraries}/node_modules`, join(cwd, "node_modules"));
  const [program = "", ...args] = command;
  return report(install[0], run(program, args, { cwd, env: libraries ? environment(libraries) : process.env }), rows);
}

const comparisons: [string, () => boolean][] = [
  ...Object.entries(APPS).map(([name, app]): [string, () => boolean] => [name, () => comparePublished(name, app)]),
  ...Object.entries(GENERATED).map(([name, app]): [string, () => boolean] => [name, () => compareGenerated(app)]),
];
const asked = comparisons.filter(([name]) => process.argv.includes(name));
const results = (asked.length > 0 ? asked : comparisons).map(([, compare]) => compare());
process.exitCode = results.every(Boolean) ? 0 : 1;
