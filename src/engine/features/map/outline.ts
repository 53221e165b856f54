import { basename, posix } from "node:path";
import type { Project } from "../../model/project.ts";
import { centralSymbols } from "../metrics/rankings.ts";
import { codebaseOf, productFiles, type Within } from "../structure/codebase.ts";
import { manifestFinder } from "../structure/packages.ts";

/** What the report and the page both say of the project as a whole. */
export interface Outline {
  title: string;
  /** The folder that is mapped. Empty for the whole project. */
  scope: string;
  /** The folders of the packages, but for the root. */
  packages: string[];
  /** Ids, in the order of `tracedecay_overview`. */
  central: string[];
}

export const withinScope =
  (scope: string): Within =>
  (path) =>
    scope === "" || path.startsWith(`${scope}/`);

export async function outlineOf(project: Project, scope: string): Promise<Outline> {
  const base = await codebaseOf(project);
  const manifestOf = manifestFinder(project, base);
  const manifests = productFiles(base, withinScope(scope)).flatMap((file) => manifestOf(file) ?? []);
  const name = manifests.find(({ folder, name }) => folder === "." && name)?.name ?? basename(project.root);
  return {
    title: posix.join(name, scope),
    scope,
    packages: [...new Set(manifests.map(({ folder }) => folder))].filter((folder) => folder !== ".").sort(),
    central: centralSymbols(base, withinScope(scope)).map(({ symbol }) => symbol.id),
  };
}
