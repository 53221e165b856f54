/** NestJS: `@Controller("cats") class Cats { @Get(":id") one() {} }` */
import type { Framework } from "./api/framework.ts";
import {
  decoratorsNamed,
  isFalse,
  methodNamed,
  ownDecorators,
  slashed,
  textIn,
  unreadable,
} from "./api/route-rules.ts";
import type { Call, Controller, Router, Rule, Value } from "./api/routing.ts";

/** The application's settings hold `prefix`, `versionPrefix`, `version`, and keys that begin with `module` or `exclude`. */
function set({ application }: Call, settings: Router["settings"]): undefined {
  application.settings = { ...application.settings, ...settings };
}

const bare = (path: string) => path.replace(/^\/|\/$/g, "");

const setGlobalPrefix: Rule = (call) => {
  for (const item of call.items(call.value("exclude"))) {
    const path = textIn(call.member(item, "path") ?? item);
    const method = call.member(item, "method");
    const verb = method?.kind === "unknown" ? method.text.replace(/.*\./, "").replace("ALL", "") : "";
    if (path !== undefined && !/[*(]/.test(path)) set(call, { [`exclude ${verb} ${bare(path)}`]: "yes" });
    else call.note("NestJS excludes routes from the global prefix by a pattern. They show with the prefix.");
  }
  return set(call, { prefix: call.text(0) });
};

const enableVersioning: Rule = (call) => {
  if (!/URI/.test(call.text("type") ?? "URI")) return undefined;
  const versionPrefix = isFalse(call.value("prefix")) ? "" : (call.text("prefix") ?? "v");
  return set(call, { versionPrefix, version: call.texts("defaultVersion")?.join("\n") });
};

/** `RouterModule.register([{ path: "admin", module: Admin, children: […] }])` */
function addModules(call: Call, entries: Value | undefined, above: string): undefined {
  for (const entry of call.items(entries)) {
    const own = call.member(entry, "path");
    const path = slashed(above, own && (textIn(own) ?? unreadable("module path")));
    const module = call.controller(call.member(entry, "module") ?? entry);
    const controllers = module && ownDecorators(module, /^Module$/)[0]?.value("controllers");
    for (const one of call.items(controllers)) set(call, { [`module ${call.symbolOf(one)?.id}`]: path });
    addModules(call, call.member(entry, "children"), path);
  }
}

function controller(owner: Controller): void {
  const [marker] = decoratorsNamed(owner, /^Controller$/);
  if (owner.isAbstract || (owner.isExtended && marker?.distance !== 0)) return;
  const { settings = {} } = owner.file.application;
  const hasPath = marker && (marker.value(0)?.kind !== "record" || marker.value("path"));
  const prefixes = marker ? (hasPath && marker.texts("path", 0)) || [""] : [unreadable("unknown prefix")];
  for (const method of owner.methods) {
    const given =
      ownDecorators(method, /^Version$/)[0]?.texts(0) ?? marker?.texts("version") ?? settings.version?.split("\n");
    const versions = (settings.versionPrefix === undefined ? undefined : given) ?? ["NEUTRAL"];
    for (const mapping of ownDecorators(method, /^(Get|Post|Put|Patch|Delete|Head|Options|All|Sse)$/)) {
      const verb = methodNamed(mapping.name.replace("Sse", "Get"));
      const paths = prefixes.flatMap((prefix) => (mapping.texts(0) ?? [""]).map((path) => slashed(prefix, path)));
      for (const path of paths.map((one) => bare(slashed(settings[`module ${owner.handler.symbol?.id}`], one)))) {
        const prefix = settings[`exclude  ${path}`] || settings[`exclude ${verb} ${path}`] ? "" : settings.prefix;
        for (const version of versions) {
          const part = version.includes("NEUTRAL") ? "" : settings.versionPrefix + version;
          method.file.route(owner.file.application, [verb], slashed(prefix, part, path), method.handler);
        }
      }
    }
  }
}

export const nestJs: Framework = {
  name: "NestJS",
  languages: ["typescript"],
  packages: ["@nestjs/core"],
  builtOn: ["Express", "Fastify"],
  routes: {
    evidence: {
      words: ["nestjs"],
      text: /@(\w+\.)?(Controller|Get|Post|Put|Patch|Delete)\(|\b(NestFactory|RouterModule|setGlobalPrefix|enableVersioning)\b/,
    },
    functions: [
      { name: /\.setGlobalPrefix$/, rule: setGlobalPrefix },
      { name: /\.enableVersioning$/, rule: enableVersioning },
      { name: /(^|\.)RouterModule\.register$/, rule: (call) => addModules(call, call.value(0), "") },
    ],
    controller,
    slashes: "trimmed",
    parameters: "colon",
  },
};
