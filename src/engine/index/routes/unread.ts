/** Names the web frameworks that a project declares or imports, and that gave it no routes. */
import { posix } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import type { Framework } from "../../frameworks/api/framework.ts";
import { FRAMEWORKS } from "../../frameworks/registry.ts";
import { WITHOUT_RULES } from "../../frameworks/without-rules.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { Project } from "../../model/project.ts";
import { filesWith } from "./evidence.ts";
import { Gaps } from "./gaps.ts";
import type { RouteTable } from "./route.ts";

const MAX_PLACES = 3;

/** By the first language of a framework. */
const MANIFESTS: Record<string, RegExp> = {
  csharp: /\.csproj$/,
  dart: /^pubspec\.yaml$/,
  elixir: /^mix\.exs$/,
  go: /^go\.mod$/,
  java: /^(pom\.xml|build\.(gradle(\.kts)?|sbt))$/,
  php: /^composer\.json$/,
  python: /^(requirements\.(txt|in)|pyproject\.toml|Pipfile|setup\.(py|cfg))$/,
  ruby: /^Gemfile$/,
  rust: /^Cargo\.toml$/,
  swift: /^Package\.swift$/,
  typescript: /^package\.json$/,
};

/** A package, or a module inside it. */
const mentionOf = (packages: string[]) =>
  new RegExp(`(?<![\\w@/-])(${packages.join("|").replaceAll(".", "\\.")})(?![\\w-])`, "i");

export function unreadFrameworks(project: Project, { routes }: RouteTable): string[] {
  const gaps = new Gaps();
  const manifests = project.allPaths.filter((path) => {
    const name = posix.basename(path);
    return Object.values(MANIFESTS).some((pattern) => pattern.test(name)) && !isTestPath(path);
  });
  const declared = new Map(manifests.map((path) => [path, gaps.attempt(path, () => dependenciesIn(project, path))]));
  const languages = new Set(project.files.values().map(({ language }) => language));
  const byFramework = Map.groupBy(routes, ({ framework }) => framework);
  return [...FRAMEWORKS, ...WITHOUT_RULES].flatMap((framework) => {
    if (!framework.packages || !framework.languages.some((name) => languages.has(name))) return [];
    const mention = mentionOf(framework.packages);
    const above = FRAMEWORKS.filter(({ builtOn }) => builtOn?.includes(framework.name));
    const own = [framework, ...above].flatMap(({ name }) => byFramework.get(name) ?? []);
    const isServed = (manifest: string) => own.some(({ file }) => file.startsWith(manifest.replace(/[^/]*$/, "")));
    const declaring = manifests.filter(
      (path) =>
        MANIFESTS[framework.languages[0] as string]?.test(posix.basename(path)) &&
        mention.test(declared.get(path) ?? ""),
    );
    const places = [
      ...(own.length > 0 ? [] : importers(project, framework, mention)),
      ...declaring.filter((path) => !isServed(path)),
    ];
    if (places.length === 0) return [];
    const where =
      places.slice(0, MAX_PLACES).join(", ") +
      (places.length > MAX_PLACES ? ` and ${places.length - MAX_PLACES} more` : "");
    return framework.routes
      ? `${framework.name} is used in ${where}, but no route of it was found there.`
      : `The routes of ${framework.name} are not read. It is used in ${where}.`;
  });
}

/** Without the packages that are there only for development, or for another package. */
function dependenciesIn(project: Project, path: string): string {
  const text = project.read(path);
  if (!path.endsWith(".json"))
    return text.replace(/^\s*(#|\/\/|(description|keywords|name)\b).*|.*\/\/ indirect.*/gm, "");
  const { dependencies, require } = parseJson(text) ?? {};
  return Object.keys({ ...dependencies, ...require }).join("\n");
}

function importers(project: Project, { packages = [], languages }: Framework, mention: RegExp): string[] {
  const words = packages.map((name) => name.match(/[a-z]\w*/gi)?.findLast((word) => word.length > 2) ?? name);
  // A reversed domain may stand before it.
  const startsWithMention = (from: string) =>
    mention.test(from) && /^((com|org|io|net)\.[\w.]*)?$/.test(from.slice(0, from.search(mention)));
  return filesWith(project, words)
    .filter((path) => languages.includes(project.files.get(path)?.language ?? "") && !isTestPath(path))
    .filter((path) =>
      project.syntaxOf(path).imports.some(({ from, isErasable }) => !isErasable && startsWithMention(from)),
    )
    .sort();
}
