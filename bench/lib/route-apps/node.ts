/** Applications in JavaScript and TypeScript. What prints a table lies in `test/`, where routes are not read. */
import { flat, type GeneratedApp, type Group, groupsIn, lines, titled, treeOf } from "./tree.ts";

const tree = treeOf();
const manifest = (name: string) => JSON.stringify({ type: "module", dependencies: { [name]: "*" } });

const koaFile = ({ routes, groups, prefix }: Group) => `import Router from "@koa/router";
${lines(groups, ({ name }) => `import ${name} from "./${name}.js";`)}
const router = new Router({ prefix: "${prefix}" });
${lines(routes, ({ method, path, handler }, index) => `function ${handler}() {}\nrouter.${method.toLowerCase()}(${index % 2 ? `"${handler}-route", ` : ""}"${path}", (_, next) => next(), ${handler});`)}
${lines(groups, ({ name }, index) => `router.use(${index % 2 ? '"/in", ' : ""}${name}.routes(), ${name}.allowedMethods());`)}
export default router;`;

export const koa: GeneratedApp = {
  registry: "npm",
  install: ["koa@2.15.3", "@koa/router@13.1.0"],
  files: {
    ...Object.fromEntries(groupsIn(tree).map((group) => [`${group.name}.js`, koaFile(group)])),
    "package.json": manifest("koa"),
    "app.js":
      'import Koa from "koa";\nimport router from "./group0.js";\nexport default new Koa().use(router.routes());',
    "test/table.js": `import app from "../app.js";
const rows = app.middleware[0].router.stack.flatMap(({ methods, path, stack, name }) =>
  methods.map((method) => [method, path, stack.at(-1).name, name].filter(Boolean).join(" ")));
console.log(JSON.stringify(rows));`,
  },
  command: ["node", "test/table.js"],
  compares: ["handler", "name"],
};

const VERSIONS = ["", ', version: "2"', ', version: ["3", "4"]', ", version: nest.VERSION_NEUTRAL"];
const nestMethods = (routes: Group["routes"]) =>
  lines(
    routes,
    ({ method, path, handler }, index) =>
      `${index === 2 ? '@nest.Version("9") ' : ""}@nest.${titled(method)}("${path}") ${handler}() {}`,
  );
const nestFile = ({ name, prefix, routes }: Group, index: number) => `import * as nest from "@nestjs/common";
abstract class Base {\n${nestMethods(routes.slice(0, 1))}\n}
@nest.Controller({ path: "${prefix}"${VERSIONS[index % VERSIONS.length]} })
export class Controller extends Base {\n${nestMethods(routes.slice(1))}\n}
@nest.Module({ controllers: [Controller] })
export class ${name} {}`;

export const nest: GeneratedApp = {
  registry: "npm",
  install: [
    "@nestjs/core@10.4.15",
    "@nestjs/common@10.4.15",
    "@nestjs/platform-express@10.4.15",
    "rxjs@7",
    "reflect-metadata@0.2",
    "tsx@4",
  ],
  files: {
    ...Object.fromEntries(groupsIn(tree).map((group, index) => [`${group.name}.ts`, nestFile(group, index)])),
    "package.json": manifest("@nestjs/core"),
    "tsconfig.json": '{ "compilerOptions": { "experimentalDecorators": true } }',
    "app.ts": `import { Module, VersioningType } from "@nestjs/common";
import { NestFactory, RouterModule } from "@nestjs/core";
${lines(groupsIn(tree), ({ name }) => `import { ${name} } from "./${name}.ts";`)}
const modules = [{ path: "yard", module: group1, children: [{ path: "in", module: group2 }, group3] }];
@Module({ imports: [${groupsIn(tree).map(({ name }) => name)}, RouterModule.register(modules)] })
class Main {}
export const app = await NestFactory.create(Main, { logger: false });
app.setGlobalPrefix("api", { exclude: ["${tree.prefix}${tree.routes[0]?.path}"] });
app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });`,
    "test/table.ts": `import { app } from "../app.ts";
await app.init();
const routes = app.getHttpAdapter().getInstance()._router.stack.flatMap(({ route }) => route ?? []);
console.log(JSON.stringify(routes.map(({ methods, path }) => Object.keys(methods)[0].toUpperCase() + " " + path)));`,
  },
  command: ["node", "--import", "tsx", "test/table.ts"],
  compares: [],
};

const paths = flat(tree).map(({ path }) => path.slice(1));
const remixName = (path: string) => path.replaceAll(".", "[.]").replaceAll("/", ".").replaceAll(":", "$");
const REMIX_PLACES = ["%.tsx", "%/route.tsx", "_shell.%._index.tsx", "($lang).%_.edit.tsx", "%.$.tsx"];

export const remix: GeneratedApp = {
  registry: "npm",
  install: ["@remix-run/dev@2.15.2", "@remix-run/react@2.15.2", "react@18", "react-dom@18"],
  files: {
    ...Object.fromEntries(
      [
        ...paths.map((path, index) => REMIX_PLACES[index % REMIX_PLACES.length]?.split("%").join(remixName(path))),
        "_shell.tsx",
        "_index.tsx",
      ].map((name) => [`app/routes/${name}`, "export default function Page() {}"]),
    ),
    "package.json": manifest("@remix-run/react"),
    "test/table.cjs": `const { flatRoutes } = require("@remix-run/dev/dist/config/flat-routes.js");
const routes = flatRoutes(require("node:path").resolve("app"));
const partsOf = (route) => (route ? [...partsOf(routes[route.parentId]), route.path] : []);
const pages = Object.values(routes).filter(({ path, index }) => path || index);
console.log(JSON.stringify(pages.map((route) => "GET /" + partsOf(route).filter(Boolean).join("/"))));`,
    "app/root.tsx": "export default function Root() {}",
  },
  command: ["node", "test/table.cjs"],
  compares: [],
};

const NUXT_PLACES = [
  "pages/%.vue",
  "server/api/%.METHOD.ts",
  "pages/(shop)/%/index.vue",
  "server/routes/%/index.METHOD.ts",
  "server/api/%/[...rest].ts",
];

export const nuxt: GeneratedApp = {
  registry: "npm",
  install: ["nuxt@3.15.4"],
  files: {
    ...Object.fromEntries(
      flat(tree).map(({ method, path }, index) => {
        const place = (NUXT_PLACES[index % NUXT_PLACES.length] as string).replace("METHOD", method.toLowerCase());
        const text = place.endsWith(".vue")
          ? "<template><p /></template>"
          : "export default defineEventHandler(() => 1);";
        return [place.replace("%", path.slice(1).replace(/:(\w+)/g, "[$1]")), text];
      }),
    ),
    "package.json": manifest("nuxt"),
    "test/table.js": `import { buildNuxt, loadNuxt } from "nuxt/kit";
const nuxt = await loadNuxt({ cwd: process.cwd(), ready: false, overrides: { _prepare: true, telemetry: false, devtools: { enabled: false } } });
const rows = new Set();
// Back from the routers' spelling of parameters to that of file names.
const add = (method, path) => rows.add(method + " " + path.replace(/\\*\\*:(\\w+)/, "[...$1]").replace(/:(\\w+)(\\(\\))?/g, "[$1]"));
const addPages = (pages, above = "") => {
  for (const { path, children } of pages) {
    const whole = above && path ? above + "/" + path : above || path;
    add("GET", whole);
    addPages(children ?? [], whole);
  }
};
nuxt.hook("pages:extend", (pages) => addPages(pages));
nuxt.hook("nitro:init", (nitro) => nitro.scannedHandlers.forEach(({ method, route }) => add(method?.toUpperCase() ?? "ANY", route)));
await nuxt.ready();
// Pages are scanned only for a build, of which _prepare leaves out the bundling.
await buildNuxt(nuxt);
console.log(JSON.stringify([...rows]));
process.exit();`,
  },
  command: ["node", "test/table.js"],
  compares: [],
};
