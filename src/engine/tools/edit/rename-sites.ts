/** The lists of lines that a rename or a move concerns. */
import { type FileLine, LineMap } from "../../base/line-map.ts";
import { compareText } from "../../base/order.ts";
import { spanAt } from "../../base/spans.ts";
import { escapedForPattern, offsetsOfWord } from "../../base/words.ts";
import { groupOfFile } from "../../features/coverage/file-kinds.ts";
import type { Possible, RenamePlan } from "../../features/edit/rename/model.ts";
import { textOrNothing } from "../../features/edit/source-file.ts";
import { languageNamed } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Answer } from "../tool.ts";

const MAX_SITES_IN_DATA = 1000;
const MAX_SITES_IN_TEXT = 60;

/** Each list is sorted and holds a line once. */
export interface RenameSites {
  /** The declaration and the uses that certainly mean the symbol. */
  references: FileLine[];
  possible: Possible[];
  /** Code in which the name means something else. */
  namesakes: FileLine[];
  /** Other lines that hold the name as a word: comments, strings and documents. */
  text_only_matches: FileLine[];
}

const HEADINGS: Record<keyof RenameSites, string> = {
  references: "Declaration and certain references",
  possible: "Possible references, left for you to check",
  namesakes: "Code that means something else by this name, left as it is",
  text_only_matches: "Text-only matches, left as they are",
};

/** A plan knows more than the graph, such as re-exports, so the graph answers only where there is none. */
export async function renameSites(project: Project, symbol: CodeSymbol, plan?: RenamePlan): Promise<RenameSites> {
  const planned = plan?.edits.length ? plan : undefined;
  const { edits, possible } = planned ?? (await sitesInGraph(project, symbol));
  const known = new Set([...edits, ...possible].map(keyOf));
  const rest = linesWithWord(project, symbol.name).filter((site) => !known.has(keyOf(site)));
  const inCode = new Set(
    [...new Set(rest.map(({ file }) => file))].flatMap((file) => codeWith(project, file, symbol.name)),
  );
  const group = groupOfFile(project, symbol.file);
  const lists = Object.groupBy(rest, (site) => {
    if (!inCode.has(keyOf(site))) return "text";
    // With no plan, nothing has read what the code of the symbol's own language means.
    return !planned && groupOfFile(project, site.file) === group ? "unread" : "namesakes";
  });
  return {
    references: distinct(edits),
    possible: distinct([...possible, ...(lists.unread ?? [])]),
    namesakes: lists.namesakes ?? [],
    text_only_matches: lists.text ?? [],
  };
}

/** The keys of the lines on which a word stands outside comments and strings. */
function codeWith(project: Project, file: string, word: string): string[] {
  const language = project.files.get(file)?.language;
  if (!language || languageNamed(language).tier === "data") return [];
  const text = project.read(file);
  const { comments, strings } = project.syntaxOf(file);
  const lines = new LineMap(text);
  return offsetsOfWord(text, word)
    .filter((offset) => !spanAt(comments, offset) && !spanAt(strings, offset))
    .map((offset) => keyOf({ file, line: lines.lineAt(offset) }));
}

export function describeSites(sites: Partial<RenameSites>, kinds: (keyof RenameSites)[]): Answer {
  const lists = kinds.map((kind) => ({ kind, list: sites[kind] ?? [] }));
  const data = lists.flatMap(({ kind, list }) => [
    [kind, list.slice(0, MAX_SITES_IN_DATA)],
    [`${kind}_total`, list.length],
  ]);
  const sections = lists.filter(({ list }) => list.length > 0).map(({ kind, list }) => section(HEADINGS[kind], list));
  return { text: sections.join("\n"), data: Object.fromEntries(data) };
}

function section(heading: string, sites: Possible[]): string {
  // A reason is said once, and no reason crowds the others out.
  const groups = [...Map.groupBy(sites, ({ reason }) => reason).values()].sort((a, b) => a.length - b.length);
  let room = MAX_SITES_IN_TEXT;
  const rows = groups.flatMap((group, index) => {
    const shown = group.slice(0, Math.ceil(room / (groups.length - index)));
    room -= shown.length;
    const byFile = [...Map.groupBy(shown, ({ file }) => file)];
    const places = byFile.map(([file, inFile]) => `${file}:${inFile.map(({ line }) => line).join(",")}`);
    const reason = shown[0]?.reason;
    return reason ? `  ${places.join(" ")}: ${reason}` : places.map((place) => `  ${place}`);
  });
  const hidden = sites.length - (MAX_SITES_IN_TEXT - room);
  if (hidden > 0) rows.push(`  and ${hidden} more, which tracedecay_grep can find`);
  return [`${heading} (${sites.length}):`, ...rows].join("\n");
}

async function sitesInGraph(
  project: Project,
  symbol: CodeSymbol,
): Promise<{ edits: FileLine[]; possible: Possible[] }> {
  const edits: FileLine[] = [symbol];
  const possible: Possible[] = [];
  for (const { source, certain, lines } of (await project.graph()).incoming(symbol.id)) {
    const file = project.symbol(source)?.file ?? source;
    for (const line of lines) (certain ? edits : possible).push({ file, line });
  }
  return { edits, possible };
}

function linesWithWord(project: Project, word: string): FileLine[] {
  const literal = escapedForPattern(word);
  const pattern = new RegExp(`(?<![\\p{ID_Continue}$])${literal}(?![\\p{ID_Continue}$])`, "u");
  return project.allPaths.flatMap((file) => {
    const text = textOrNothing(project.root, file);
    if (!text.includes(word)) return [];
    return text.split("\n").flatMap((line, index) => (pattern.test(line) ? [{ file, line: index + 1 }] : []));
  });
}

const keyOf = ({ file, line }: FileLine): string => `${file}:${line}`;

export function distinct(sites: Possible[]): Possible[] {
  const merged = [...Map.groupBy(sites, keyOf).values()].map((same) => {
    const { file, line } = same[0] as Possible;
    const reason = [...new Set(same.flatMap((site) => site.reason ?? []))].join(" ");
    return reason ? { file, line, reason } : { file, line };
  });
  return merged.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
}
