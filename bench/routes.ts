/**
 * Compares `routes` with the table that the framework itself builds, for published applications. Each is installed from
 * its registry and loaded without listening. HEAD and OPTIONS, which frameworks add by themselves, are left out.
 *
 *   tsx bench/routes.ts [-v] [flask django express]
 */
import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cached, commitAll, run, scratch } from "./lib/corpus.ts";
import { product } from "./lib/engines.ts";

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

function compare(framework: string, { install, folder, path: part }: App): boolean {
  const isNode = framework === "express";
  const installed = cached(`routes-${install[0]}`, (cwd) => {
    if (isNode) run("npm", ["install", "--prefix", cwd, "--ignore-scripts", "--no-audit", "--no-fund", ...install]);
    else run("python3", ["-m", "pip", "install", "--quiet", "--no-compile", "--target", cwd, ...install]);
  });
  const options = {
    cwd: scratch("app"),
    env: { PATH: process.env.PATH, HOME: scratch("home"), PYTHONPATH: installed },
  };
  const printed = isNode
    ? run(process.execPath, [truthScript("express-routes.mjs"), join(installed, folder)], options)
    : run("python3", ["-B", truthScript("python-routes.py"), framework], options);
  const comparable = (rows: string[]) => new Set(rows.filter((row) => !/^(HEAD|OPTIONS) /.test(row)));
  const wanted = comparable(JSON.parse(printed.trim().split("\n").at(-1) as string));

  const root = scratch("corpus");
  cpSync(join(installed, folder), join(root, isNode ? "lib" : folder), { recursive: true });
  commitAll(root);
  const [engine, rows] = [product(), [] as string[]];
  type Page = { routes: { method: string; path: string; handler: string }[]; next_cursor: string | null };
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page: Page = engine.tool<Page>(root, "routes", { path: part, limit: 1000, cursor }).data;
    // Express keeps no more of a handler than its function, so only Python's handlers are compared.
    for (const { method, path, handler } of page.routes)
      rows.push(isNode ? `${method} ${path}` : `${method} ${path} ${handler.split("#").at(-1)}`);
    cursor = page.next_cursor;
  }
  const found = comparable(rows);
  const [missing, extra] = [wanted.difference(found), found.difference(wanted)];
  console.log(`${install[0]}: ${wanted.size - missing.size} of ${wanted.size} routes, ${extra.size} extra`);
  for (const row of missing) console.log(`  missing ${row}`);
  for (const row of extra) console.log(`  extra   ${row}`);
  if (process.argv.includes("-v")) for (const row of found) console.log(`  found   ${row}`);
  return missing.size + extra.size === 0;
}

const asked = Object.entries(APPS).filter(([name]) => process.argv.includes(name));
const results = (asked.length > 0 ? asked : Object.entries(APPS)).map(([name, app]) => compare(name, app));
process.exitCode = results.every(Boolean) ? 0 : 1;
