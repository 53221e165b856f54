/** Indexed files whose use of a symbol may have no edge, through no fault of their own text. */
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { groupOfFile } from "./file-kinds.ts";
import { holdsName } from "./file-words.ts";
import { type Gap, namesOf } from "./gaps.ts";
import { isUnder, linksInside, mayInvolve, mayJoin } from "./links.ts";
import { brokenManifests, steers } from "./manifests.ts";

type LinkedGap = Gap & { link: string };

export function usesThroughLinks(
  project: Project,
  symbols: readonly CodeSymbol[],
  users?: ReadonlySet<string>,
): LinkedGap[] {
  const all = linksInside(project);
  const gaps = new Map<string, LinkedGap>();
  for (const [file, declared] of Map.groupBy(symbols, (symbol) => symbol.file)) {
    const links = all.filter((link) => mayInvolve(link, file));
    if (links.length === 0) continue;
    const group = groupOfFile(project, file);
    const sought = declared.map((symbol) => ({
      names: namesOf(project, [symbol]),
      bound: boundUsers(project, symbol),
    }));
    for (const path of users ?? project.files.keys()) {
      if (path === file || groupOfFile(project, path) !== group) continue;
      const link = links.find((one) => mayJoin(project, one, path, file));
      if (!link) continue;
      const unbound = sought.flatMap(({ names, bound }) => (bound.has(path) ? [] : names));
      const names = unbound.filter((name) => holdsName(project, path, name));
      if (names.length > 0)
        gaps.set(path, { path, reason: `may use it through the link ${link.path}`, names, link: link.path });
    }
  }
  return [...gaps.values()];
}

/** The links behind which lies something that these files may use. */
export function linksUsedBy(project: Project, users: ReadonlySet<string>): string[] {
  const targets = linksInside(project).map(({ target }) => target);
  if (targets.length === 0) return [];
  const behind = project.files.keys().filter((path) => targets.some((target) => isUnder(target, path)));
  const files = [...behind].flatMap((path) => project.symbol(path) ?? []);
  return [...new Set(usesThroughLinks(project, files, users).map(({ link }) => link))];
}

/** The files that the graph has bound to the symbol, or for a member to its owner. */
function boundUsers(project: Project, { id, parent, file }: CodeSymbol): Set<string | undefined> {
  const graph = project.linkedGraph;
  const ids = parent && parent !== file ? [id, parent] : [id];
  const edges = ids.flatMap((one) => graph?.boundTo(one) ?? []);
  return new Set(edges.map(({ source }) => project.symbol(source)?.file));
}

/** The broken manifests that steer the symbols' files, or a file that holds one of their names. */
export function manifestsInTheWay(project: Project, symbols: readonly CodeSymbol[]): Gap[] {
  const broken = brokenManifests(project);
  if (broken.length === 0) return [];
  const names = namesOf(project, symbols);
  const files = new Set(symbols.map(({ file }) => file));
  const groups = new Set(files.values().map((file) => groupOfFile(project, file)));
  const isInvolved = (path: string) =>
    files.has(path) || (groups.has(groupOfFile(project, path)) && names.some((name) => holdsName(project, path, name)));
  return broken
    .filter((manifest) => project.files.keys().some((path) => steers(project, manifest.path, path) && isInvolved(path)))
    .map((manifest) => ({ ...manifest, names: [], isManifest: true }));
}
