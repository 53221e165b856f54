/** `include("shop.urls")` names a module in a string, for which the graph has no edge. */
import { posix } from "node:path";
import type { Project } from "../../model/project.ts";

const known = new WeakMap<Project, Map<string, string[]>>();

/** Modules and packages without their endings, by last name. */
function modulesOf(project: Project): Map<string, string[]> {
  const cached = known.get(project);
  if (cached) return cached;
  const stems = new Set(project.files.keys().flatMap((path) => (path.endsWith(".py") ? [path.slice(0, -3)] : [])));
  for (const stem of stems) stems.add(posix.dirname(stem));
  const modules = Map.groupBy(stems, (stem) => posix.basename(stem));
  known.set(project, modules);
  return modules;
}

/** `shop/__init__.py:views` asks for a module inside a package. A package without that file gets its path all the same. */
export function findModule(module: string, from: string, project: Project): string | undefined {
  const fileOf = (stem: string) => (project.files.has(`${stem}.py`) ? `${stem}.py` : posix.join(stem, "__init__.py"));
  const candidates = (stem: string) => modulesOf(project).get(posix.basename(stem)) ?? [];
  const exactly = (stem: string) => (candidates(stem).includes(stem) ? fileOf(stem) : undefined);
  const [owner = "", inner] = module.split(":");
  if (inner) return owner.endsWith("__init__.py") ? exactly(posix.join(posix.dirname(owner), inner)) : undefined;
  const dots = module.search(/[^.]|$/);
  const tail = module.slice(dots).replaceAll(".", "/");
  if (dots > 0) return exactly(posix.join(from, "../".repeat(dots), tail).replace(/\/$/, ""));
  // An import starts in a folder that is no package. Of several, the one around the importer wins.
  const roots = candidates(tail)
    .filter((stem) => `/${stem}`.endsWith(`/${tail}`))
    .map((stem) => stem.slice(0, -tail.length))
    .filter((root) => root === "" || !project.files.has(`${root}__init__.py`));
  const root =
    roots
      .filter((one) => from.startsWith(one))
      .sort()
      .at(-1) ?? (roots.length === 1 ? roots[0] : undefined);
  return root === undefined ? undefined : fileOf(root + tail);
}
