import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { languageNamed } from "../../languages/registry.ts";
import { isInlineTest } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { unreadKinds } from "../coverage/gaps.ts";
import type { CodeMap } from "./code-map.ts";
import type { Outline } from "./outline.ts";
import {
  type EdgeRow,
  type NodeRow,
  type OpenCallRow,
  type Overlay,
  type PageData,
  RELATIONS,
  toColumns,
} from "./page/data.ts";
import { pageLinks } from "./page-links.ts";
import { roleOfFile } from "./roles.ts";

const MAX_CENTRAL = 30;

/** What graph.html embeds: enough of the graph for the page to answer as the tools do. */
export async function pageData(
  project: Project,
  map: CodeMap,
  outline: Outline,
  overlays: Overlay[],
): Promise<PageData> {
  const files = map.nodes.filter((node) => node.type === "file");
  const symbols = files.flatMap(({ id }) => [project.symbol(id) as CodeSymbol, ...project.symbolsIn(id)]);
  const positions = new Map(symbols.map(({ id }, position) => [id, position]));
  const languageOf = (path: string) => project.files.get(path)?.language as string;
  const languages = [...new Set(files.map(({ id }) => languageOf(id)))];
  const graph = await project.graph();
  const { lines = [], ...edges } = toColumns(
    symbols.flatMap(({ id }, source) => edgeRows(graph, id, source, positions)),
  );
  return {
    title: outline.title,
    packages: outline.packages,
    central: outline.central.slice(0, MAX_CENTRAL),
    communities: map.communities.map(({ name }) => name),
    constructorNames: Object.fromEntries(languages.map((name) => [name, languageNamed(name).constructorNames ?? []])),
    files: files.map(({ id, community }) => ({ path: id, language: languageOf(id), community, role: roleOfFile(id) })),
    nodes: toColumns(symbols.map((symbol) => nodeRow(symbol, positions))),
    edges,
    edgeLines: lines.join(";"),
    ...openCalls(graph, symbols, positions),
    links: await pageLinks(project, positions),
    unseen: unseenIn(project, outline.scope),
    overlays,
  };
}

type Positions = ReadonlyMap<string, number>;

function nodeRow(symbol: CodeSymbol, positions: Positions): NodeRow {
  const { id, name, kind, file, parent, line, startLine, endLine } = symbol;
  const qualified = kind === "file" ? name : qualifiedName(symbol);
  const owner = qualified.endsWith(name) ? qualified.slice(0, qualified.length - name.length) : "";
  const idInFile = id.slice(file.length + 1);
  return {
    name,
    owner,
    idInFile: idInFile === owner + name ? "" : idInFile,
    kind,
    parent: positions.get(parent ?? "") ?? -1,
    line,
    linesAbove: line - startLine,
    linesBelow: endLine - line,
    isInlineTest: Number(isInlineTest(symbol)),
  };
}

function edgeRows(graph: Graph, id: string, source: number, positions: Positions): EdgeRow[] {
  return graph.boundFrom(id).flatMap(({ target: targetId, relation, certain, lines }) => {
    const target = positions.get(targetId);
    return target === undefined
      ? []
      : { source, target, relation: RELATIONS.indexOf(relation), certain: Number(certain), lines };
  });
}

/** Each set of namesakes is stored once: an edge from every call to each of them would grow with the square of the code. */
function openCalls(graph: Graph, symbols: CodeSymbol[], positions: Positions) {
  const sets = new Map<readonly CodeSymbol[], number>();
  const rows = symbols.flatMap(({ id }, source) =>
    graph.openCallsFrom(id).flatMap(({ targets, lines }): OpenCallRow | [] => {
      if (targets.length === 0) return [];
      const namesakes = sets.get(targets) ?? sets.size;
      sets.set(targets, namesakes);
      return { source, namesakes, lines };
    }),
  );
  const namesakes = [...sets.keys()].map((targets) => targets.flatMap(({ id }) => positions.get(id) ?? []));
  return { openCalls: toColumns(rows), namesakes };
}

function unseenIn(project: Project, scope: string): string[] {
  return [
    ...(scope ? [`Everything outside ${scope}/`] : []),
    ...unreadKinds(project).map(({ ending, count }) => `${ending} is in no indexed language (files: ${count})`),
    ...[...project.skipped, ...project.absent].map(({ path, reason }) => `${path} ${reason}`),
  ];
}
