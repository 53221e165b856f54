/**
 *     dependencies { implementation(project(":west")) }
 *
 * Two modules of one build may declare the same qualified name. Code sees that of its own module or its dependencies.
 */
import { posix } from "node:path";
import { foldersUp, nearest } from "../../resolve/link/nearness.ts";
import type { Rules } from "../../resolve/link/rules.ts";
import type { Entry } from "../../resolve/link/source-file.ts";
import { elementsAt, parseXml, textAt, type XmlElement } from "../../syntax/xml.ts";
import type { Lookups } from "../api/lookups.ts";

const COMMENT = /^[ \t]*\/\/.*/gm;
/** `project(":a:b")`, `project(path: ':a:b')` and `projects.a.b`. */
const GRADLE_PROJECT = /\bproject ?\(? ?(?:path ?[:=] ?)?["']([\w:.-]+)["']|\bprojects\.([\w.]+)/g;

/** `:my-app:core`, `myApp.core` and `my-app/core` are one path. */
const squeezed = (path: string) =>
  `/${path}`
    .replace(/[:./]+/g, "/")
    .replace(/[-_]/g, "")
    .toLowerCase();

interface Module {
  folder: string;
  /** Its artifact id or its path. */
  name: string;
  dependencies: string[];
}

function gradleModule(folder: string, text: string): Module {
  const projects = text.replace(COMMENT, "").matchAll(GRADLE_PROJECT);
  const dependencies = Array.from(projects, ([, quoted, accessor]) => squeezed(quoted ?? accessor ?? ""));
  return { folder, name: squeezed(folder), dependencies };
}

function mavenModule(folder: string, text: string): Module {
  const project = parseXml(text);
  const dependencies = [...elementsAt(project), ...elementsAt(project, "profiles", "profile")].flatMap((holder) =>
    elementsAt(holder, "dependencies", "dependency"),
  );
  // The brackets keep one id from ending in another.
  const idOf = (element: XmlElement | undefined) => `<${textAt(element, "artifactId")}>`;
  return { folder, name: idOf(project), dependencies: dependencies.map(idOf) };
}

const moduleOf = (path: string, text: string): Module =>
  (path.endsWith(".xml") ? mavenModule : gradleModule)(posix.dirname(path), text);

export function chooseByDependencies(lookups: Lookups): Rules["choose"] {
  const modules = lookups.memo(() => lookups.manifests().map((path) => moduleOf(path, lookups.read(path) ?? "")));
  const homeOf = lookups.memo((folder: string) =>
    foldersUp(folder).find((above) => modules().some((module) => module.folder === above)),
  );
  /** The folders of the modules in view, each with the length of the way to it. */
  const reachOf = lookups.memo((home: string) => {
    const reached = new Map([[home, 0]]);
    for (const [folder, distance] of reached) {
      for (const name of modules().flatMap((module) => (module.folder === folder ? module.dependencies : []))) {
        const named = modules().filter((module) => module.name.endsWith(name));
        const [next] = nearest(named, folder, (module) => module.folder).sort((a, b) => a.name.length - b.name.length);
        if (next && !reached.has(next.folder)) reached.set(next.folder, distance + 1);
      }
    }
    return reached;
  });

  return (all, { from }) => {
    const entries = all.filter(({ scope, binding }) => !binding.private || scope.file === from.file);
    const pathOf = ({ scope }: Entry) => scope.file.path;
    if (new Set(entries.map(pathOf)).size < 2) return { entries, certain: true };
    const homes = entries.map(({ scope }) => homeOf(scope.file.folder) ?? "");
    const reach = reachOf(homeOf(from.file.folder) ?? "");
    const distances = homes.map((home) => reach.get(home) ?? Infinity);
    const least = distances.reduce((a, b) => Math.min(a, b));
    const inView = entries.filter((_, index) => distances[index] === least);
    // With no dependency to go by, the nearest of several modules is only a guess.
    if (least === Infinity && new Set(homes).size > 1) return { entries: inView, certain: false };
    return { entries: nearest(inView, from.file.path, pathOf), certain: true };
  };
}
