/** Finds the manifest that a file belongs to, and divides a project into its parts. */
import { posix } from "node:path";
import { cached } from "../../base/cached.ts";
import { foldersAround } from "../../base/folders.ts";
import type { Analysis, PackageFacts } from "../../languages/api/analysis/analysis.ts";
import type { Project } from "../../model/project.ts";
import { type Codebase, type CodeFile, productFiles, usesByFile, type Within } from "./codebase.ts";
import { rememberedFiles, sourceOf } from "./source.ts";

/** A part is split into its folders while it holds more than this share of the files. */
const LARGEST_SHARE = 0.6;
/** With fewer, the files around the packages are only their scripts and settings. */
const SMALLEST_SPLIT_SHARE = 0.15;

export interface Manifest extends PackageFacts {
  folder: string;
}

export interface Package {
  /** What its manifest calls it, or else its path. */
  name: string;
  /** Its folder. The root is `.`. */
  path: string;
  files: string[];
  /** Most used first. An import without a use counts as one. */
  dependsOn: { path: string; uses: number }[];
}

/** Finds the nearest manifest of a file's language. */
export function manifestFinder(
  project: Project,
  base: Codebase,
): (file: Pick<CodeFile, "path" | "analysis">) => Manifest | undefined {
  const startsProgram = (path: string) => {
    const { role, analysis } = base.files.get(path) ?? {};
    return role === "product" && analysis?.startsProgram?.(sourceOf(project, path)) === true;
  };
  const files = { ...rememberedFiles(project), startsProgram };
  const paths = [...base.files.keys()];
  type Reader = NonNullable<Analysis["manifest"]>;
  const known = new Map<Reader, Map<string, { manifest?: Manifest }>>();
  function find(reader: Reader, folder: string): Manifest | undefined {
    const byFolder = cached(known, reader, () => new Map());
    return cached(byFolder, folder, () => {
      const name = files.namesIn(folder).find((held) => reader.name.test(held));
      if (!name) return { manifest: folder === "." ? undefined : find(reader, posix.dirname(folder)) };
      const sources = folder === "." ? paths : paths.filter((path) => path.startsWith(`${folder}/`));
      return { manifest: { folder, ...reader.read(posix.join(folder, name), files, sources) } };
    }).manifest;
  }
  return ({ path, analysis }) => analysis?.manifest && find(analysis.manifest, posix.dirname(path));
}

/** The product's files by manifest, largest first. A package that holds most of them is split into its folders. */
export function packagesOf(project: Project, base: Codebase, within?: Within): Package[] {
  const files = productFiles(base, within);
  const manifestOf = manifestFinder(project, base);
  const parts = Map.groupBy(files, (file) => manifestOf(file)?.folder ?? ".");
  const names = new Map([...parts].map(([folder, [first]]) => [folder, first && manifestOf(first)?.name]));
  // What lies around the other packages is a project of its own, so it is measured against itself.
  const outermost = [...parts.keys()].find((folder, _, all) =>
    all.every((other) => folder === "." || `${other}/`.startsWith(`${folder}/`)),
  );
  const around = new Set(parts.get(outermost ?? ""));
  // The loop also visits the parts that it adds.
  for (const [folder, own] of parts) {
    const isAround = around.size >= files.length * SMALLEST_SPLIT_SHARE && around.has(own[0] as CodeFile);
    if (own.length <= (isAround ? around.size : files.length) * LARGEST_SHARE) continue;
    const below = Map.groupBy(own, ({ path }) => {
      const folders = [...foldersAround(path)];
      return folders[folders.indexOf(folder) - 1] ?? folder;
    });
    if (!below.has(folder)) parts.delete(folder);
    for (const [inner, held] of below)
      parts.set(inner, inner === folder ? held : [...(parts.get(inner) ?? []), ...held]);
  }

  const partOf = new Map([...parts].flatMap(([folder, own]) => own.map(({ path }) => [path, folder] as const)));
  const packages = [...parts].map(([path, own]): Package => {
    const totals = new Map<string, number>();
    for (const [target, uses] of own.flatMap((file) => [...usesByFile(base, file)])) {
      const part = partOf.get(target);
      if (part !== undefined && part !== path) totals.set(part, (totals.get(part) ?? 0) + Math.max(uses, 1));
    }
    const dependsOn = [...totals].map(([path, uses]) => ({ path, uses })).sort((a, b) => b.uses - a.uses);
    return { name: names.get(path) ?? path, path, files: own.map((file) => file.path), dependsOn };
  });
  return packages.sort((a, b) => b.files.length - a.files.length);
}
