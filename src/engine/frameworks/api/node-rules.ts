/** What the servers and the file-based routers of JavaScript share. */
import type { FileContext, Rule, Value } from "./routing.ts";

export const DECLARES =
  /\b(app|server|fastify|\w*[rR]outer)\s*\.(get|post|put|patch|delete|all|use|route|register)\s*[(<]/;

export const importOf = (name: string): RegExp => new RegExp(`(from|require\\(|import\\()\\s*["'](${name})["']`);

/** What cannot be read may be a prefix or middleware. The result of a call and a whole package are middleware. */
const mayBePath = (value: Value): boolean =>
  value.kind === "text" ||
  (value.kind === "unknown" && (/path|prefix|url|base/i.test(value.text) || !/\(\)$|^[\w@/-]+$/.test(value.name)));

/** `app.use("/a", check, router)` */
export const use: Rule = (call) => {
  const [first] = call.items(call.value(0));
  const hasPath = call.count > 1 && first !== undefined && mayBePath(first);
  const children = call.values().slice(Number(hasPath)).flatMap(call.items);
  const routers = children.filter(
    (child) => child.kind === "router" || (child.kind === "unknown" && /route|^require\(/i.test(child.text)),
  );
  for (const prefix of (hasPath && call.texts(0)) || [""])
    for (const child of routers) call.mount(call.router, prefix, child);
  return call.router;
};

/** Groups such as `(shop)` and slots such as `@modal` are no part of a URL. */
export const urlOf = (folder: string): string =>
  folder
    .split("/")
    .filter((part) => !/^(\(.*\)|@.*|)$/.test(part))
    .join("/");

/** The file's path below a folder that `top` matches, without its ending, if the package around that has a `dependency`. */
export function placeIn({ path, project }: FileContext, top: RegExp, dependency: RegExp) {
  for (const { 0: folder, index } of path.matchAll(new RegExp(`(?<=^|/)(${top.source})/`, "g"))) {
    const manifest = `${path.slice(0, index).replace(/(?<=^|\/)src\/$/, "")}package.json`;
    if (project.has(manifest) && dependency.test(project.read(manifest)))
      return { folder, rest: path.slice(index + folder.length).replace(/\.\w+$/, "") };
  }
  return undefined;
}

export const METHOD_EXPORTS = Object.fromEntries(
  ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"].map((method) => [method, method]),
);

/** A route for each of these names that the file exports. `methods` is by name. */
export function routeExports(file: FileContext, path: string, methods: Record<string, string>): void {
  for (const [name, method] of Object.entries(methods)) {
    const handler = file.exported(name);
    if (handler) file.route(file.application, [method], path, handler);
  }
}

/** The default export answers, or else the file as a whole. */
export function routeFile(file: FileContext, method: string, path: string): void {
  file.route(file.application, [method], path, file.exported("default") ?? { symbol: file.project.symbol(file.path) });
}
