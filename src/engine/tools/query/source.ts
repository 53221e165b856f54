import { posix } from "node:path";
import type { FilesArgs, SourceBodyArgs, SourceOutlineArgs } from "../../../generated/builtin-types.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { findSymbol } from "../../queries/find-symbol.ts";
import { commentStart } from "../../search/passages.ts";
import type { Handler } from "../tool.ts";
import { cutWithHandle } from "./answer-store.ts";
import { ANSWER_CHARS, sizeOf } from "./budget.ts";
import { counted, lineRange, signatureOf, skippedNote, someOf, summarize, symbolLine, textOf } from "./format.ts";
import { pageOf } from "./paging.ts";
import { existingPath, filesWithin, globMatcher, indexedFile } from "./paths.ts";

/** More than this beside a symbol on its first or last line is other code, as in a minified file. */
const MAX_MARGIN = 120;
const MAX_FOLDERS = 15;

export const files: Handler<FilesArgs> = ({ path = "", pattern = "", layout = "grouped", cursor }, context) => {
  const { project } = context;
  const folder = existingPath(context, path);
  const matches = globMatcher(pattern);
  const listed = filesWithin(project, folder).filter((file) => matches(file) || matches(posix.relative(folder, file)));
  const grouped = layout === "grouped";
  const page = pageOf(grouped ? [...Map.groupBy(listed, posix.dirname).values()].flat() : listed, {
    query: [project.root, "files", folder, pattern, layout],
    version: project.generation,
    cursor,
    heading: grouped ? (file) => `${posix.dirname(file)}/` : undefined,
    row: (file) => `${grouped ? `  ${posix.basename(file)}` : file} (${project.files.get(file)?.symbolCount})`,
  });
  const text = textOf(
    listed.length > 0
      ? `${counted(listed.length, "indexed file")}, each with its number of symbols:`
      : "No indexed source file matches. Other files are not listed; tracedecay_grep searches them.",
    page.lines,
    page.nextCursor !== null && largestFolders(listed, folder),
    skippedNote(project),
  );
  const entries = page.items.map((file) => ({
    path: file,
    symbols: project.files.get(file)?.symbolCount,
    bytes: project.files.get(file)?.bytes,
  }));
  return { text, data: { count: listed.length, layout, files: entries, next_cursor: page.nextCursor } };
};

function largestFolders(listed: string[], parent: string): string | false {
  const depth = (parent === "" ? 0 : parent.split("/").length) + 2;
  const groups = Map.groupBy(listed, (file) => posix.dirname(file).split("/").slice(0, depth).join("/"));
  const folders = [...groups]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([name, held]) => `${name} (${held.length})`);
  return folders.length > 1 && `Or narrow it with path: ${someOf(folders, MAX_FOLDERS)}.`;
}

export const sourceOutline: Handler<SourceOutlineArgs> = (args, context) => {
  const { project } = context;
  const file = indexedFile(context, args.file);
  const symbols = project.symbolsIn(file);
  const { outline, omission } = fullestOutline(symbols);
  const problem = project.skipped.find(({ path }) => path === file);
  const { text, handle } = cutWithHandle(project, outline);
  return {
    text: textOf(
      symbols.length > 0
        ? `${file}: ${counted(symbols.length, "symbol")}. An id is the path and the part from #, as in ${symbols[0]?.id}`
        : `${file} declares no symbols. Read the file itself.`,
      problem && `Some may be missing: ${problem.reason}`,
      omission && `Left out for room: ${omission}.`,
      text,
    ),
    data: { file, symbols: symbols.map(withRange), ...(handle && { handle }) },
  };
};

function fullestOutline(symbols: readonly CodeSymbol[]): { outline: string; omission?: string } {
  const outlineOf = (listed: readonly CodeSymbol[], detail: (symbol: CodeSymbol) => string) =>
    listed.map((symbol) => `${symbol.id.slice(symbol.file.length)} ${lineRange(symbol)} ${detail(symbol)}`).join("\n");
  const kindOf = (symbol: CodeSymbol) => symbol.kind;
  const withoutFields = symbols.filter(({ kind }) => kind !== "field");
  const forms = [
    { outline: outlineOf(symbols, signatureOf) },
    { outline: outlineOf(symbols, kindOf), omission: "signatures" },
  ];
  const fitting = forms.find(({ outline }) => sizeOf(outline) <= ANSWER_CHARS);
  return fitting ?? { outline: outlineOf(withoutFields, kindOf), omission: "signatures and fields" };
}

export const withRange = (symbol: CodeSymbol) => ({
  ...summarize(symbol),
  start_line: symbol.startLine,
  end_line: symbol.endLine,
  signature: symbol.signature,
});

export const sourceBody: Handler<SourceBodyArgs> = ({ node_id }, { project }) => {
  const symbol = findSymbol(project, node_id);
  const { comment, body } = sourceOf(symbol, project.read(symbol.file));
  const heading = `${symbolLine(symbol)}${comment && ", after its comment"}:`;
  const { text, handle } = cutWithHandle(project, `${heading}\n${comment}${body}`);
  const { id, file, startLine, endLine } = symbol;
  return {
    text,
    data: { node_id: id, file, start_line: startLine, end_line: endLine, body, ...(handle && { handle }) },
  };
};

/** A symbol's whole lines and the comment lines above them, with `\n` line ends. */
export function sourceOf(symbol: CodeSymbol, text: string): { comment: string; body: string } {
  const lineStart = text.slice(0, symbol.start).lastIndexOf("\n") + 1;
  const start = symbol.start - lineStart <= MAX_MARGIN ? lineStart : symbol.start;
  const last = text.slice(0, symbol.end).trimEnd().length;
  const margin = text.slice(last, last + MAX_MARGIN + 1).split(/\r?\n/)[0] as string;
  const end = margin.length <= MAX_MARGIN ? last + margin.length : last;
  const comment = start === lineStart ? text.slice(commentStart(text.slice(0, start)), start) : "";
  return { comment: comment.replaceAll("\r\n", "\n"), body: text.slice(start, end).replaceAll("\r\n", "\n") };
}
