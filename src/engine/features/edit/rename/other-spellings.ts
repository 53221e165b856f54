/** The places that may mean a symbol although they do not spell its name exactly, or lie where nothing is resolved. */

import { LineMap } from "../../../base/line-map.ts";
import { spanAt } from "../../../base/spans.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import { mayLookUp, type Naming } from "../../../languages/api/naming.ts";
import { type CodeSymbol, isCallable, isMember } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";
import { groupOfFile } from "../../coverage/file-kinds.ts";
import { gapsFor } from "../../coverage/gaps.ts";
import type { Possible } from "./model.ts";

function* sourcesNear(project: Project, { file: near }: CodeSymbol) {
  const group = groupOfFile(project, near);
  for (const file of project.files.keys()) {
    if (groupOfFile(project, file) === group) yield { file, text: project.read(file) };
  }
}

function matchesIn(project: Project, symbol: CodeSymbol, pattern: RegExp) {
  return [...sourcesNear(project, symbol)].flatMap(({ file, text }) => {
    const matches = [...text.matchAll(pattern)].filter(({ index }) => !spanAt(project.syntaxOf(file).comments, index));
    const lines = new LineMap(matches.length > 0 ? text : "");
    return matches.map(({ 0: word, index }) => ({ file, word, line: lines.lineAt(index + word.length - 1) }));
  });
}

/** A word after `$` is a variable, and one after `->` is no type. */
function inOtherCase(project: Project, symbol: CodeSymbol, name: string, { ignoresCase }: Naming) {
  if (!ignoresCase || symbol.kind === "field" || symbol.kind === "variable" || !/^\w+$/.test(name)) return [];
  const source = isCallable(symbol) ? `(?<![\\w$])${name}(?=\\s*\\()` : `(?<![\\w$]|->)${name}(?!\\w)`;
  return matchesIn(project, symbol, new RegExp(source, "gi")).filter(({ word }) => word !== name);
}

export const otherCasings = (project: Project, symbol: CodeSymbol, name: string, naming: Naming): string[] => [
  ...new Set(inOtherCase(project, symbol, name, naming).map(({ word }) => word)),
];

/** Where strings of the code hold a word that a member goes by. */
function inStrings(project: Project, symbol: CodeSymbol, alias: string): Possible[] {
  return [...sourcesNear(project, symbol)].flatMap(({ file, text }) => {
    const offsets = offsetsOfWord(text, alias).filter((offset) => {
      const string = spanAt(project.syntaxOf(file).strings, offset);
      return string && mayLookUp(text.slice(string.start, string.end), symbol);
    });
    return placesOf(file, text, offsets, `A string spells it "${alias}".`);
  });
}

/** `crate.size`, `{{ size }}` and `field="size"`, but no word of a sentence and no key. */
const OPENS_EXPRESSION = /(\w\??\.|[)\]]\.|->|[{(!|]\s*|=\s*["']|[,(]\s*["'])$/;
const LOOKS_LIKE_CODE = /[a-z][A-Z]|\w_\w/;
const CONTEXT = 20;

/** Where templates, mappings and settings do. The preview also names every such file that holds the bare word. */
function inTemplates(project: Project, symbol: CodeSymbol, word: string): Possible[] {
  return gapsFor(project, [word], new Set([groupOfFile(project, symbol.file)])).flatMap(({ path, names }) => {
    if (names.length === 0) return [];
    const text = project.read(path);
    const offsets = offsetsOfWord(text, word).filter((offset) =>
      word === symbol.name && !isMember(symbol)
        ? text[offset + word.length] === "("
        : LOOKS_LIKE_CODE.test(word) || OPENS_EXPRESSION.test(text.slice(Math.max(0, offset - CONTEXT), offset)),
    );
    return placesOf(path, text, offsets, `A template or other file outside the graph spells "${word}".`);
  });
}

function placesOf(file: string, text: string, offsets: number[], reason: string): Possible[] {
  const lines = new LineMap(offsets.length > 0 ? text : "");
  return offsets.map((offset) => ({ file, line: lines.lineAt(offset), reason }));
}

export function otherSpellings(project: Project, symbol: CodeSymbol, naming: Naming): Possible[] {
  const source = /^\p{ID_Continue}+[?!]?$/u.test(symbol.name) ? naming.otherSpellings?.(symbol) : undefined;
  const derived = source ? matchesIn(project, symbol, new RegExp(source, "g")) : [];
  const aliases = (naming.aliasesOf?.(symbol) ?? []).filter((alias) => alias !== symbol.name);
  return [
    ...derived.map(({ file, line }) => ({ file, line, reason: "A name there is made from this one." })),
    ...inOtherCase(project, symbol, symbol.name, naming).map(({ file, line }) => ({ file, line })),
    ...aliases.flatMap((alias) => inStrings(project, symbol, alias)),
    ...(isMember(symbol) || isCallable(symbol) ? [symbol.name, ...aliases] : aliases).flatMap((word) =>
      inTemplates(project, symbol, word),
    ),
  ];
}
