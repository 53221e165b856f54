import { posix } from "node:path";
import { groupOf, languageOf } from "../languages/registry.ts";
import type { CodeSymbol } from "../model/graph.ts";
import type { Graph, Project } from "../model/project.ts";
import { symbolAt } from "./enclosing.ts";

const COMMENT = /^\s*(\/\/|\/?\*|#(?![\w[]))/;
const WORD = /[\p{ID_Continue}$]+/gu;

/** A place that still names a symbol which is gone. No edge can lead to it, so this is found in the text. */
export interface RemainingUse {
  removed: CodeSymbol;
  user: CodeSymbol;
  line: number;
  /** Its file imports the symbol's file, lies beside it, or has a broken import. Elsewhere it may be a namesake. */
  isLikely: boolean;
}

/** Lines that name one of `removed` and that the graph binds to no other symbol of that name. */
export async function remainingUses(
  project: Project,
  graph: Graph,
  removed: readonly CodeSymbol[],
): Promise<RemainingUse[]> {
  const gone = new Set(removed.map(({ id }) => id));
  const isVisible = ({ parent = "", kind }: CodeSymbol) => {
    const outer = project.symbol(parent)?.kind;
    return kind !== "key" && !gone.has(parent) && outer !== "function" && outer !== "method";
  };
  const byName = Map.groupBy(removed.filter(isVisible), ({ name }) => name);
  const groupOfFile = (path: string) => {
    const language = project.files.get(path)?.language ?? languageOf(path)?.name;
    return language && groupOf(language);
  };
  const groups = new Set([...byName.values()].flat().map(({ file }) => groupOfFile(file)));
  const files = [...project.files.keys()].filter((path) => groups.has(groupOfFile(path)));
  const mentions = files.flatMap((file) => mentionsIn(project, graph, file, byName));
  const broken = await project.brokenImports([...new Set(mentions.map(({ user }) => user.file))]);
  return mentions.map((mention) => {
    const [{ file }, home] = [mention.user, mention.removed.file];
    const imports = graph.outgoing(file).some(({ target }) => target === home);
    return { ...mention, isLikely: imports || broken.has(file) || posix.dirname(file) === posix.dirname(home) };
  });
}

function mentionsIn(project: Project, graph: Graph, file: string, byName: Map<string, CodeSymbol[]>) {
  const text = project.read(file);
  if (!byName.keys().some((name) => text.includes(name))) return [];
  return text.split(/\r\n?|\n/).flatMap((content, index) => {
    const line = index + 1;
    const named = COMMENT.test(content)
      ? []
      : [...new Set(content.match(WORD))].flatMap((word) => byName.get(word)?.[0] ?? []);
    return named.flatMap((removed) => {
      const user = symbolAt(project, file, line) ?? project.symbol(file);
      return user && !meansAnother(project, graph, user, removed, line) ? { removed, user, line } : [];
    });
  });
}

/** The file declares the name itself, or has an edge to a namesake: on this line, or anywhere if this is an import. */
function meansAnother(project: Project, graph: Graph, user: CodeSymbol, removed: CodeSymbol, line: number): boolean {
  const isTopLevel = removed.parent === removed.file;
  return project.symbolsNamed(removed.name).some((namesake) => {
    if (namesake.file === user.file && (namesake.line === line || (isTopLevel && namesake.parent === user.file)))
      return true;
    return graph.incoming(namesake.id).some(({ source, certain, lines }) => {
      const isHere = certain && namesake.id !== removed.id && project.symbol(source)?.file === user.file;
      return isHere && (lines.includes(line) || user.kind === "file");
    });
  });
}
