/** The places that may mean a symbol although they do not spell its name exactly. */

import { LineMap } from "../../../base/line-map.ts";
import type { RenamePlan } from "../../../languages/api/language.ts";
import type { Naming } from "../../../languages/api/naming.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import { isCallable } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";

function matchesIn(project: Project, { file: home }: CodeSymbol, pattern: RegExp) {
  const language = project.files.get(home)?.language;
  return [...project.files].flatMap(([file, entry]) => {
    if (entry.language !== language) return [];
    const text = project.read(file);
    const matches = [...text.matchAll(pattern)];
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

export function otherSpellings(project: Project, symbol: CodeSymbol, naming: Naming): RenamePlan["possible"] {
  const source = /^\p{ID_Continue}+[?!]?$/u.test(symbol.name) ? naming.otherSpellings?.(symbol) : undefined;
  const derived = source ? matchesIn(project, symbol, new RegExp(source, "g")) : [];
  return [...derived, ...inOtherCase(project, symbol, symbol.name, naming)].map(({ file, line }) => ({ file, line }));
}
