/**
 * The net for frameworks that have no rules: a string that looks like a name, such as `lock.flush-chamber`, which the
 * change took out of one file and which others still hold. Nothing proves that they mean the same, so it is never certain.
 */
import { posix } from "node:path";
import { type FileLine, LineMap } from "../../../base/line-map.ts";
import { masked } from "../../../base/secrets/mask.ts";
import { type Span, spanAt } from "../../../base/spans.ts";
import { parseOne } from "../../../index/parse/parse-one.ts";
import { fileNode } from "../../../index/project-files.ts";
import { filesWithAll } from "../../../index/text/holders.ts";
import { identifiersIn, stem, wordsOf } from "../../../index/text/terms.ts";
import { languageOf } from "../../../languages/registry.ts";
import { isTestPath } from "../../../languages/test-code.ts";
import type { Project } from "../../../model/project.ts";
import type { FileSyntax } from "../../../model/syntax.ts";
import { Lexed } from "../../../syntax/prose.ts";
import type { Finder, Finding } from "../break.ts";
import type { Change } from "../change.ts";

const NAME = /^\/?[A-Za-z]\w*([-.:/_][A-Za-z]\w*)+\/?$/;
const COMMON =
  /^(application|text|image|audio|video|multipart)\/|^(x-|content-|aria-|data-|utf-)|\.(com|org|net|io)\b/i;
const MIN_LENGTH = 8;
/** A string that more files hold is a word of the trade, and no link between two places. */
const MAX_FILES = 8;
const MAX_SOUGHT = 200;

interface Written extends Span {
  value: string;
  /** The code before it on its line. */
  head: string;
}

export const removedStrings: Finder = (change) => ({
  async findings(head) {
    const removed = (await removedIn(change)).slice(0, MAX_SOUGHT);
    if (removed.length === 0) return [];
    // Where a rule knows the name, it has judged it. But an event may go unheard.
    const { names } = await head.graph();
    const judged = names?.uses.filter(({ kind }) => kind !== "event");
    const ruled = new Set(judged?.map(({ file, line }) => `${line} ${file}`));
    return removed.flatMap(({ path, value, successor }): Finding | [] => {
      const sites = placesOfString(head, change, value);
      const files = new Set(sites.map(({ file }) => file));
      if (files.size > MAX_FILES || sites.some(({ file, line }) => ruled.has(`${line} ${file}`))) return [];
      // It went over to a name that was there already, or moved along with its code.
      if (successor && placesOfString(head, change, successor).some(({ file }) => !change.files.has(file))) return [];
      if (
        files.values().some((file) => change.files.has(file) && !change.files.get(file)?.before?.text.includes(value))
      )
        return [];
      const message = `no longer has the string \`${value}\`${successor ? ` (now \`${successor}\`)` : ""}, which still occurs`;
      return { kind: "string", certain: false, symbol: fileNode({ path }), message: masked(message), sites };
    });
  },
});

/** Those that were replaced in place, or that a declaration held. The end of one use among several says nothing. */
async function removedIn({ files }: Change) {
  const removed: { path: string; value: string; successor?: string }[] = [];
  for (const { path, before, after } of files.values()) {
    if (!before || isTestPath(path) || languageOf(path)?.tier !== "resolved") continue;
    const old = await namesIn(path, before.text);
    const gone = old.names.filter(({ value }) => !after?.text.includes(value));
    if (gone.length === 0) continue;
    const fresh = (await namesIn(path, after?.text ?? "")).names.filter(({ value }) => !before.text.includes(value));
    for (const [value, [first]] of Map.groupBy(gone, (one) => one.value)) {
      const successor = fresh.find(({ head }) => head === first?.head)?.value;
      if (successor || (first && old.isDeclared(first))) removed.push({ path, value, successor });
    }
  }
  return removed;
}

async function namesIn(path: string, text: string) {
  const outline = await parseOne(path, Buffer.from(text));
  if (!outline || "failure" in outline) return { names: [], isDeclared: () => false };
  const { syntax, symbols } = outline;
  const lexed = new Lexed(text, syntax);
  const names = syntax.strings.flatMap((span): Written | [] => {
    const value = lexed.literalAt(span) ?? "";
    if (value.length < MIN_LENGTH || !NAME.test(value) || COMMON.test(value) || isImported(syntax, span)) return [];
    return { ...span, value, head: text.slice(text.lastIndexOf("\n", span.start) + 1, span.start).trim() };
  });
  const holders = [
    ...symbols.filter(({ kind, startLine, endLine }) => /^(variable|field)$/.test(kind) && endLine - startLine < 2),
    ...syntax.symbols.flatMap(({ decorators }) => decorators),
  ];
  const registers =
    /\b(on|once|register\w*|handle\w*|subscribe|listen|define\w*|process|consume|add\w*(Listener|Handler))\($/i;
  const isDeclared = ({ start, head }: Written) =>
    registers.test(head) || holders.some((holder) => holder.start <= start && start < holder.end);
  return { names, isDeclared };
}

const isImported = ({ imports }: FileSyntax, { start }: Span) =>
  imports.some((one) => one.start <= start && start < one.end);

/** Where code holds `value` as a whole string. The text index is that of the disk, so it only proposes files. */
export function placesOfString(project: Project, { files }: Change, value: string): FileLine[] {
  if (project.allPaths.some((path) => posix.basename(path) === value)) return [];
  const proposed = filesWithAll(project.text, identifiersIn(value).flatMap(wordsOf).map(stem));
  return [...new Set([...proposed, ...project.replaced, ...files.keys()])].flatMap((file) => {
    if (!project.files.has(file) || languageOf(file)?.tier === "data") return [];
    const text = project.read(file);
    const offsets: number[] = [];
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
      const isQuoted = /["'`]/.test(text.charAt(at - 1)) && text[at - 1] === text[at + value.length];
      if (isQuoted && spanAt(project.syntaxOf(file).strings, at)) offsets.push(at);
    }
    const lines = new LineMap(offsets.length > 0 ? text : "");
    return offsets.map((at) => ({ file, line: lines.lineAt(at) }));
  });
}
