import type { Project } from "../../model/project.ts";
import type { Framework, Routing, Rule, Value } from "../api/routing/framework.ts";
import { ANY, controllers, creates, each, mounts, route, unreadable, VERBS } from "../api/routing/rules.ts";

const METHODS = each([...VERBS, "all"], route());
const DECLARES = /\b(app|server|fastify|\w*[rR]outer)\s*\.(get|post|put|patch|delete|all|use|route|register)\s*[(<]/;
const importOf = (name: string) => new RegExp(`(from|require\\(|import\\()\\s*["']${name}["']`);

/** What cannot be read may be a prefix or middleware. The result of a call and a whole package are middleware. */
const mayBePath = (value: Value): boolean =>
  value.kind === "text" ||
  (value.kind === "unknown" && (/path|prefix|url|base/i.test(value.text) || !/\(\)$|^[\w@/-]+$/.test(value.name)));

/** `app.use("/a", check, router)` */
const use: Rule = (call) => {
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

/** `app[method]("/a", handler)` */
const computed: Rule = (call) => route({ otherwise: unreadable("method") })(call);

const express: Framework = {
  name: "Express",
  words: ["express"],
  evidence: importOf("express(-promise-router)?"),
  declares: DECLARES,
  functions: [
    { name: /^express(\.default)?$/, rule: creates({ isRoot: true }) },
    { name: /^express(\.Router|-promise-router)$/, rule: creates() },
  ],
  methods: { ...METHODS, use, route: (call) => call.group(call.text(0) ?? "", { isPath: true }), "[]": computed },
  routerNames: /(^\(|\.)(app|server|\w*[rR]outer)(\)?$|:)|: (express\.)?(Express|Router|Application)\)$/,
  slashes: "trimmed",
};

const hono: Framework = {
  name: "Hono",
  words: ["hono"],
  evidence: importOf("hono(/\\w+)?"),
  declares: DECLARES,
  functions: [{ name: /^hono(\/\w+)?\.Hono$/, rule: creates({ isRoot: true }) }],
  methods: {
    ...METHODS,
    ...each(["use", "onError", "notFound"], (call) => call.router),
    on: route({ methods: [0], path: [1] }),
    route: mounts({ prefix: [0], child: [1] }),
    basePath: (call) => call.newRouter({ ...call.router, prefix: call.router.prefix + call.text(0) }),
  },
  routerNames: /^\((app\)|\w+: Hono\b)/,
  slashes: "trimmed",
};

/** A plugin wrapped in fastify-plugin shares its parent's routes, so a prefix does not apply. */
const register: Rule = (call) => {
  const plugin = call.value(0);
  const inner = call.group(call.text("prefix") ?? "");
  const isRun = call.run(plugin, inner) || call.run(call.member(plugin, "unscoped"), call.router);
  if (!isRun && call.value("prefix")) call.mount(inner, "", plugin);
  return call.router;
};

const fastify: Framework = {
  name: "Fastify",
  words: ["fastify"],
  evidence: new RegExp(
    `${importOf("fastify(-plugin)?").source}|\\bfastify\\.(get|post|put|patch|delete|route|register)\\(`,
  ),
  declares: DECLARES,
  functions: [
    { name: /^fastify(\.fastify|\.default)?$/, rule: creates({ isRoot: true }) },
    {
      name: /^fastify-plugin$/,
      rule: (call) => ({
        kind: "record",
        fields: new Map(
          call
            .values()
            .slice(0, 1)
            .map((plugin) => ["unscoped", plugin]),
        ),
      }),
    },
  ],
  methods: {
    ...each([...VERBS, "all"], route({ handler: ["handler", -1] })),
    route: route({ methods: ["method"], path: ["url", "path"], handler: ["handler"] }),
    register,
    withTypeProvider: (call) => call.router,
  },
  routerNames: /^\((fastify|app|server|instance)[):]|: FastifyInstance\)$/,
  slashes: "trimmed",
};

const nest: Framework = {
  name: "NestJS",
  words: ["nestjs"],
  evidence: /@Controller\(|\bNestFactory\b/,
  functions: [
    {
      name: /\.setGlobalPrefix$/,
      rule(call) {
        call.application.prefix = call.text(0) ?? "";
        if (call.value("exclude"))
          call.note("NestJS excludes some routes from the global prefix, which all show here.");
        return undefined;
      },
    },
    {
      name: /\.(enableVersioning|RouterModule\.register)$/,
      rule: (call) => void call.note("NestJS adds a version or module prefix that is not shown."),
    },
  ],
  controller: controllers({
    prefix: /^Controller$/,
    method: /^(Get|Post|Put|Patch|Delete|Head|Options|All)$/,
    path: ["path", 0],
  }),
  slashes: "trimmed",
};

/** Groups such as `(shop)` and slots such as `@modal` are no part of a URL. */
const urlOf = (folder: string) =>
  `/${folder
    .split("/")
    .filter((part) => !/^(\(.*\)|@.*|)$/.test(part))
    .join("/")}`;

function exportedMethods(file: string, path: string, project: Project) {
  const exported = project
    .read(file)
    .match(/^export\s+(\{[^}]*\}|const\s+\{[^}]*\}|(async\s+)?(function|const|let)\s+\w+)/gm);
  const methods = new Set(exported?.join().match(/\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b/g));
  return [...methods].map((method) => ({
    method,
    path,
    handler: project.symbolsIn(file).find(({ name }) => name === method),
  }));
}

function defaultExport(file: string, project: Project) {
  const wanted = /^export default (?:async )?(?:function\s+|class\s+)?(\w+)/m.exec(project.read(file))?.[1];
  return project.symbolsIn(file).find(({ name, parent }) => parent === file && (name === wanted || name === "default"));
}

/** Whether the package in `folder` depends on `name`. */
const dependsOn = (project: Project, folder: string, name: string) =>
  project.files.has(`${folder}package.json`) && project.read(`${folder}package.json`).includes(`"${name}"`);

const next: Framework = {
  name: "Next.js",
  words: ["route", "page"],
  evidence: /(^|\/)(app\/(.*\/)?(route|page)|pages\/.*(?<!\.d))\.[jt]sx?$/,
  fileRoutes(file, project) {
    const tops = [...file.matchAll(/(?<=^|\/)(app|pages)\//g)];
    const top = tops.find(({ index }) =>
      dependsOn(project, file.slice(0, index).replace(/(?<=^|\/)src\/$/, ""), "next"),
    );
    const rest = top && file.slice(top.index + top[0].length).replace(/\.\w+$/, "");
    if (!top || rest === undefined || (top[1] === "app" ? /(^|\/)_/ : /^_(app|document|error)$/).test(rest)) return [];
    if (top[1] === "app" && !/(^|\/)(route|page)$/.test(rest)) return [];
    const path = urlOf(rest.replace(top[1] === "app" ? /(route|page)$/ : /(^|\/)index$/, ""));
    if (top[1] === "app" && rest.endsWith("route")) return exportedMethods(file, path, project);
    return [
      {
        method: top[1] === "pages" && rest.startsWith("api/") ? ANY : "GET",
        path,
        handler: defaultExport(file, project),
      },
    ];
  },
  slashes: "trimmed",
};

const svelteKit: Framework = {
  name: "SvelteKit",
  words: ["server", "page"],
  evidence: /(^|\/)src\/routes\/(.*\/)?\+(server\.[jt]s|page\.server\.[jt]s|page(@[^/]*)?\.svelte)$/,
  fileRoutes(file, project) {
    const path = urlOf(file.replace(/^(.*?\/)??src\/routes\/|[^/]*$/g, ""));
    if (file.endsWith(".svelte")) return [{ method: "GET", path }];
    if (/\+server\.\w+$/.test(file)) return exportedMethods(file, path, project);
    const methods: Record<string, string> = { load: "GET", actions: "POST" };
    const exported = project.symbolsIn(file).filter(({ name, exported }) => exported && Object.hasOwn(methods, name));
    return exported.map((handler) => ({ method: methods[handler.name] as string, path, handler }));
  },
  slashes: "trimmed",
};

export const routing: Routing = {
  frameworks: [fastify, hono, express, nest, next, svelteKit],
  loadReader: async () => (await import("./routes-code.ts")).readCode,
  wholeExport: "default",
};
