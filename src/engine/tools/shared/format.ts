import { brokenManifests } from "../../features/coverage/manifests.ts";
import { isCode, type Matters } from "../../features/coverage/relevance.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project, SkippedFile } from "../../model/project.ts";
import { clip } from "./budget.ts";

const MAX_PATHS = 3;
const MAX_SIGNATURE = 140;

/** A symbol as `structuredContent` gives it. */
export const summarize = ({ id, name, kind, file, line }: CodeSymbol) => ({ id, name, kind, file, line });

export const lineRange = ({ startLine, endLine }: Pick<CodeSymbol, "startLine" | "endLine">): string =>
  startLine === endLine ? `L${startLine}` : `L${startLine}-${endLine}`;

/** `src/a.ts#f (function, L3-9)` */
export const symbolLine = (symbol: CodeSymbol): string =>
  symbol.kind === "file" ? `${symbol.id} (file)` : `${symbol.id} (${symbol.kind}, ${lineRange(symbol)})`;

export const signatureOf = (symbol: CodeSymbol): string =>
  symbol.kind === "file" ? "" : clip(symbol.signature, MAX_SIGNATURE);

export const signatureLine = (symbol: CodeSymbol): string => `${symbolLine(symbol)} ${signatureOf(symbol)}`.trimEnd();

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** `a, b and 3 more` */
export function someOf(items: readonly (string | number)[], limit: number): string {
  const rest = items.length - limit;
  return `${items.slice(0, limit).join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}

/** Joins the parts of an answer, leaving out those that do not apply. */
export const textOf = (...parts: (string | false | undefined | readonly string[])[]): string =>
  parts.flat().filter(Boolean).join("\n");

/** Names the skipped files that matter. By default the answer is about the whole graph. Those about a symbol's uses have `notCovered`. */
export function skippedNote(project: Project, matters: Matters = isCode): string | false {
  const absent = project.absent.filter(isCode);
  const paths = [...project.skipped.filter(matters), ...absent].map(({ path }) => path);
  const state = absent.length > 0 ? "skipped or not on disk" : "skipped";
  const files = `${counted(paths.length, "source file")} that tracedecay_status lists as ${state}`;
  const manifests = matters === isCode ? brokenManifests(project) : [];
  const note = textOf(
    paths.length > 0 && `Not covered in full: ${files} (${someOf(paths, MAX_PATHS)}).`,
    manifests.length > 0 && manifestNote(manifests),
  );
  return note || false;
}

export function manifestNote(manifests: readonly SkippedFile[]): string {
  const paths = manifests.map(({ path }) => path);
  return `Edges may be missing, as a manifest is broken: ${someOf(paths, MAX_PATHS)}. See tracedecay_diagnostics.`;
}

export const linesOf = (text: string): string[] => text.split(/\r?\n/);

export const withRange = (symbol: CodeSymbol) => ({
  ...summarize(symbol),
  start_line: symbol.startLine,
  end_line: symbol.endLine,
  signature: symbol.signature,
});
