import { groupOfFile } from "../../features/coverage/file-kinds.ts";
import { type Gap, gapsFor, namesOf } from "../../features/coverage/gaps.ts";
import { brokenManifests } from "../../features/coverage/manifests.ts";
import { mayBeCalledFrom } from "../../features/coverage/relevance.ts";
import { linksUsedBy, manifestsInTheWay, usesThroughLinks } from "../../features/coverage/unbound-uses.ts";
import { groupsSteeredBy, languageOf } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { HOLE } from "../../model/names.ts";
import type { Graph, Project } from "../../model/project.ts";
import type { Answer } from "../tool.ts";
import { clip } from "./budget.ts";
import { manifestNote, skippedNote, someOf, textOf } from "./format.ts";

const MAX_IN_TEXT = 3;
const MAX_IN_DATA = 200;
const MAX_REASON = 70;

/** What an answer about the uses of `symbols` could not see. Text and data are empty when there is nothing to say. */
export function notCovered(project: Project, symbols: readonly CodeSymbol[]): Answer {
  const isResolved = ({ file }: CodeSymbol) => languageOf(file)?.tier === "resolved";
  // A key or a table may be named in any language.
  const groups = symbols.every(isResolved) ? new Set(symbols.map(({ file }) => groupOfFile(project, file))) : undefined;
  return describeGaps([
    ...manifestsInTheWay(project, symbols),
    ...usesThroughLinks(project, symbols),
    ...gapsFor(project, namesOf(project, symbols), groups).filter((gap) => !isListed(project, gap, symbols)),
  ]);
}

/** A template that is read in part is no news where it is the subject or a known user, or where the subject is a template. */
function isListed(project: Project, { path, names }: Gap, symbols: readonly CodeSymbol[]): boolean {
  if (names.length === 0 || languageOf(path)?.tier !== "outline" || project.files.get(path)?.symbolCount !== 0)
    return false;
  const graph = project.linkedGraph;
  const isKnown = (symbol: CodeSymbol) =>
    (symbol.kind === "file" && project.symbolsIn(symbol.id).length === 0) ||
    graph?.boundTo(symbol.id).some(({ source }) => source === path);
  return symbols.every((symbol) => !namesOf(project, [symbol]).some((name) => names.includes(name)) || isKnown(symbol));
}

/** For the handler of a route: the requests that no URL could be read of. */
export async function unreadRequests(project: Project, { names }: Graph, { id }: CodeSymbol): Promise<string | false> {
  const computed = names?.uses.filter(({ kind, name }) => kind === "url" && name === HOLE) ?? [];
  if (computed.length === 0) return false;
  const { requestsInDoubt } = await import("../../index/names/urls.ts");
  const places = (await requestsInDoubt(project, computed, id)).map(({ file, line }) => `${file}:${line}`);
  return places.length > 0 && `Not covered: requests whose URL is computed (${someOf(places, MAX_IN_TEXT)}).`;
}

/** The same for an answer about what `callers` call. */
export function unseenCallees(project: Project, graph: Graph, callers: readonly CodeSymbol[]): string {
  const files = new Set(callers.map(({ file }) => file));
  const groups = new Set(files.values().map((file) => groupOfFile(project, file)));
  const manifests = brokenManifests(project).filter(({ path }) =>
    groupsSteeredBy(path).some((group) => groups.has(group)),
  );
  const links = linksUsedBy(project, files);
  return textOf(
    skippedNote(project, mayBeCalledFrom(project, graph, files)),
    manifests.length > 0 && manifestNote(manifests),
    links.length > 0 && `Not covered: calls through a symbolic link (${someOf(links, MAX_IN_TEXT)}).`,
  );
}

/** At most three lines. They give paths and never what a file holds. */
export function describeGaps(gaps: readonly Gap[]): Answer {
  if (gaps.length === 0) return { text: "", data: {} };
  const { found, unsearched, manifests } = Object.groupBy(gaps, ({ names, isManifest }) =>
    isManifest ? "manifests" : names.length > 0 ? "found" : "unsearched",
  );
  const names = [...new Set(found?.flatMap((gap) => gap.names))];
  const text = textOf(
    manifests && manifestNote(manifests),
    found &&
      `Not covered: ${someOf(names, MAX_IN_TEXT)} also ${names.length > 1 ? "occur" : "occurs"} in ${byReason(found)}. Check with tracedecay_grep.`,
    unsearched && `Not searched, so they may hold uses: ${byReason(unsearched)}.`,
  );
  const listed = gaps.slice(0, MAX_IN_DATA).map(({ path, reason }) => ({ path, reason }));
  return { text, data: { not_covered: listed, not_covered_total: gaps.length } };
}

/** `a.ejs, b.ejs and 4 more (in no indexed language); big.js (minified)` */
function byReason(gaps: readonly Gap[]): string {
  const groups = Map.groupBy(gaps, ({ reason }) => clip(reason.replace(/^is |: .*/g, ""), MAX_REASON));
  const parts = [...groups].map(([reason, group]) => {
    const paths = group.map(({ path }) => path);
    return `${someOf(paths, MAX_IN_TEXT)} (${reason})`;
  });
  const rest = [...groups.values()].slice(MAX_IN_TEXT).flat().length;
  return parts.slice(0, MAX_IN_TEXT).join("; ") + (rest > 0 ? `; and ${rest} more` : "");
}
