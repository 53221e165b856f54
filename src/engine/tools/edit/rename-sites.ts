import { compareText } from "../../base/order.ts";
import { escapedForPattern } from "../../base/words.ts";
import { readSourceFile } from "../../features/edit/source-file.ts";
import type { RenamePlan } from "../../languages/api/language.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Answer } from "../tool.ts";

const MAX_SITES_IN_DATA = 1000;
const MAX_SITES_IN_TEXT = 60;

interface Site {
  file: string;
  line: number;
}

/** Each list is sorted and holds a line once. */
export interface RenameSites {
  /** The declaration and the uses that certainly mean the symbol. */
  references: Site[];
  possible: Site[];
  /** Other lines that hold the name as a word: comments, strings, documents and namesakes. */
  text_only_matches: Site[];
}

const HEADINGS: Record<keyof RenameSites, string> = {
  references: "Declaration and certain references",
  possible: "Possible references, left for you to check",
  text_only_matches: "Text-only matches, left as they are",
};

/** A plan knows more than the graph, such as re-exports, so the graph answers only where there is none. */
export async function renameSites(project: Project, symbol: CodeSymbol, plan?: RenamePlan): Promise<RenameSites> {
  const { edits, possible } = plan?.edits.length ? plan : await sitesInGraph(project, symbol);
  const known = new Set([...edits, ...possible].map(keyOf));
  return {
    references: distinct(edits),
    possible: distinct(possible),
    text_only_matches: linesWithWord(project, symbol.name).filter((site) => !known.has(keyOf(site))),
  };
}

export function describeSites(sites: RenameSites, kinds: (keyof RenameSites)[]): Answer {
  const data = kinds.flatMap((kind) => [
    [kind, sites[kind].slice(0, MAX_SITES_IN_DATA)],
    [`${kind}_total`, sites[kind].length],
  ]);
  const sections = kinds.filter((kind) => sites[kind].length > 0).map((kind) => section(HEADINGS[kind], sites[kind]));
  return { text: sections.join("\n"), data: Object.fromEntries(data) };
}

function section(heading: string, sites: Site[]): string {
  const byFile = Map.groupBy(sites.slice(0, MAX_SITES_IN_TEXT), ({ file }) => file);
  const rows = [...byFile].map(([file, inFile]) => `  ${file}:${inFile.map(({ line }) => line).join(",")}`);
  const hidden = sites.length - MAX_SITES_IN_TEXT;
  if (hidden > 0) rows.push(`  and ${hidden} more, which tracedecay_grep can find`);
  return [`${heading} (${sites.length}):`, ...rows].join("\n");
}

async function sitesInGraph(project: Project, symbol: CodeSymbol): Promise<{ edits: Site[]; possible: Site[] }> {
  const edits: Site[] = [symbol];
  const possible: Site[] = [];
  for (const { source, certain, lines } of (await project.graph()).incoming(symbol.id)) {
    const file = project.symbol(source)?.file ?? source;
    for (const line of lines) (certain ? edits : possible).push({ file, line });
  }
  return { edits, possible };
}

export function linesWithWord(project: Project, word: string, isWanted = (_line: string) => true): Site[] {
  const literal = escapedForPattern(word);
  const pattern = new RegExp(`(?<![\\p{ID_Continue}$])${literal}(?![\\p{ID_Continue}$])`, "u");
  return project.allPaths.flatMap((file) => {
    const text = textOf(project.root, file);
    if (!text.includes(word)) return [];
    return text
      .split("\n")
      .flatMap((line, index) => (pattern.test(line) && isWanted(line) ? [{ file, line: index + 1 }] : []));
  });
}

/** Empty for a link, and for a file that is binary, huge or gone. */
function textOf(root: string, path: string): string {
  try {
    const file = readSourceFile(root, path);
    return file.path === path ? file.text : "";
  } catch {
    return "";
  }
}

const keyOf = ({ file, line }: Site): string => `${file}:${line}`;

function distinct(sites: Site[]): Site[] {
  const byKey = new Map(sites.map(({ file, line }) => [keyOf({ file, line }), { file, line }]));
  return [...byKey.values()].sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
}
