/** Gathers what a newcomer asks first: languages, parts, entry points, central symbols and commands. */
import type { Project } from "../../model/project.ts";
import { measuresOf } from "../metrics/measures.ts";
import { centralSymbols } from "../metrics/rankings.ts";
import { byLanguage, type Codebase, productFiles, type Within } from "./codebase.ts";
import { manifestFinder, packagesOf } from "./packages.ts";
import { rememberedFiles } from "./source.ts";

/** Programs that run named tasks, and the files that list them. */
const TASK_FILES = { Makefile: "make", GNUmakefile: "make", justfile: "just", Justfile: "just" };
const USUAL_TASK = /^(all|build|test|check|lint)[ \t]*:(?!=)/gm;

const depthOf = (path: string): number => (path === "." ? 0 : path.split("/").length);

export function overviewOf(project: Project, base: Codebase, within: Within) {
  const all = [...base.files.values()].filter(({ path }) => within(path));
  const products = productFiles(base, within);
  const manifestOf = manifestFinder(project, base);
  const manifests = [...new Set(products.flatMap((file) => manifestOf(file) ?? []))];
  const started = products.filter((file) => measuresOf(project, file).startsProgram).map(({ path }) => path);
  const shallowFirst = (paths: string[]) => paths.filter(within).sort((a, b) => depthOf(a) - depthOf(b));
  const programs = new Set([
    ...shallowFirst(manifests.flatMap((each) => each.programs ?? [])),
    ...shallowFirst(started),
  ]);

  const files = rememberedFiles(project);
  // A workspace's own manifest has no sources, and holds the commands for all its packages.
  const atRoot = [...new Set(products.map(({ analysis }) => analysis))].flatMap(
    (analysis) => manifestOf({ path: "any", analysis }) ?? [],
  );
  const tasks = Object.entries(TASK_FILES)
    .filter(([name]) => files.namesIn(".").includes(name))
    .flatMap(([name, program]) => [...files.read(name).matchAll(USUAL_TASK)].map((task) => `${program} ${task[1]}`));
  const commands = [
    ...tasks.map((command) => ({ cwd: ".", command })),
    ...[...new Set([...atRoot, ...manifests])].flatMap(({ folder, commands }) =>
      commands.map((command) => ({ cwd: folder, command })),
    ),
  ];
  return {
    languages: byLanguage(products),
    roles: Object.fromEntries([...Map.groupBy(all, ({ role }) => role)].map(([role, own]) => [role, own.length])),
    packages: packagesOf(project, base, within),
    programs: [...programs],
    api: shallowFirst([...new Set(manifests.flatMap(({ api = [] }) => api))]).filter(
      (path) => base.files.get(path)?.role !== "test",
    ),
    central: centralSymbols(base, within).filter(({ symbol }) => symbol.kind !== "method"),
    commands: commands.sort((a, b) => depthOf(a.cwd) - depthOf(b.cwd)),
  };
}
