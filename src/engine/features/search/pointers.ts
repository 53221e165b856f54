import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { wordsOf } from "../../index/text/terms.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Frame } from "../failures/frames.ts";
import { preferCode, symbolsCalled } from "./names.ts";
import { plainNodeName } from "./node-id.ts";
import { PathFinder, subjectOf } from "./path-clues.ts";
import type { Mention, Question } from "./question.ts";

/** Each frame counts this much of the one that it called. */
const OUTWARD = 0.4;
const MAX_FRAMES = 6;
/** Captures what follows the folder that a package manager installs into. */
const INSTALLED =
  /^(?:.*\/)?(?:node_modules|(?:site|dist)-packages|gems(?=\/[^/]+-\d)|pkg\/mod|registry\/src|vendor)\/(.+)$/;
/** For `Session` in `Session.refresh`, and for `refresh` when no `Session` declares it. */
const PART_OF_NAME = 0.5;
/** A mention that weighs less is a plain word, which only adds to files that match anyway. */
const HINT = 0.25;
/** A name that more files declare points nowhere. */
const MAX_NAMESAKES = 40;

/** What a question points at outright, each with a strength from 0 to 1. */
export interface Pointers {
  /** By id: the declarations of the names that it holds. */
  named: Map<string, number>;
  /** By id: the functions in its stack trace. */
  framed: Map<string, number>;
  /** By path: the files that it gives by path or module. */
  paths: Map<string, number>;
  /** The symbols in `named` and `framed`. */
  symbols: Map<string, CodeSymbol>;
}

export function pointersOf(project: Project, question: Question): Pointers {
  const pointers: Pointers = { named: new Map(), framed: new Map(), paths: new Map(), symbols: new Map() };
  function point(
    at: Map<string, number>,
    symbols: readonly CodeSymbol[],
    strength: number,
    unread: string[] = [],
  ): void {
    const files = new Set([...symbols.map(({ file }) => file), ...unread].filter((file) => !isTestPath(file)));
    if (files.size > MAX_NAMESAKES) return;
    for (const symbol of symbols) {
      pointers.symbols.set(symbol.id, symbol);
      raise(at, symbol.id, strength / Math.sqrt(Math.max(1, files.size)));
    }
  }

  const finder = finderOf(project);
  for (const mention of question.mentions) {
    const weight = Math.min(1, mention.weight);
    const asPath = /[./]/.test(mention.text) ? finder.files(mention.text) : [];
    const files = asPath.length > 0 ? asPath : finder.modules(mention.text);
    for (const file of files) raise(pointers.paths, file, Math.sqrt(weight) / files.length);
    const sample = weight < HINT ? project.sampleNamed?.(mention.text) : undefined;
    if (sample) point(pointers.named, preferCode(sample.symbols), weight, sample.unread);
    if (asPath.length > 0 || sample) continue;
    for (const { symbols, share } of declarationsOf(project, mention))
      point(pointers.named, preferCode(symbols), weight * share);
  }

  const inProject = question.frames
    .map((frame) => ({ frame, files: filesOfFrame(finder, frame) }))
    .filter(({ files }) => files.length > 0);
  for (const [depth, { frame, files }] of inProject.slice(0, MAX_FRAMES).entries())
    point(
      pointers.framed,
      files.flatMap((file) => symbolOfFrame(project, file, frame) ?? []),
      OUTWARD ** depth,
    );
  return pointers;
}

export function raise(strengths: Map<string, number>, key: string, strength: number): void {
  strengths.set(key, Math.max(strengths.get(key) ?? 0, strength));
}

const finders = new WeakMap<object, { generation: string; finder: PathFinder }>();

function finderOf({ text, files, generation }: Project): PathFinder {
  const known = finders.get(text);
  if (known?.generation === generation) return known.finder;
  const finder = new PathFinder(files.keys());
  finders.set(text, { generation, finder });
  return finder;
}

function declarationsOf(project: Project, { text }: Mention): { symbols: readonly CodeSymbol[]; share: number }[] {
  const parts = plainNodeName(text).split(".");
  const [last = "", owner] = parts.toReversed();
  if (owner === undefined) return [{ symbols: symbolsCalled(project, last), share: 1 }];
  const namesakes = symbolsCalled(project, last);
  // `Stream.retry` may be declared in `stream.ts`, and `session.refresh` may call `Session.refresh`.
  const subject = subjectOf(owner);
  const owned = namesakes.filter(
    (symbol) => subjectOf(qualifiedName(symbol).split(".").at(-2) ?? symbol.file) === subject,
  );
  const isTelling = wordsOf(last).length > 1;
  return [
    { symbols: owned, share: 1 },
    { symbols: namesakes, share: isTelling && owned.length === 0 ? 1 : PART_OF_NAME },
    { symbols: /^\p{Lu}|_/u.test(owner) ? symbolsCalled(project, owner) : [], share: PART_OF_NAME },
  ];
}

/** A library's `auth/models.py` is not the project's, unless the project is that library. */
function filesOfFrame(finder: PathFinder, { path }: Frame): string[] {
  const files = finder.files(path);
  const installed = INSTALLED.exec(path)?.[1];
  return installed ? files.filter((file) => `/${file}`.endsWith(`/${installed}`)) : files;
}

/** The trace may be of another version, so the function's name counts for more than the line. */
function symbolOfFrame(project: Project, file: string, { name, line }: Frame): CodeSymbol | undefined {
  const symbols = project.symbolsIn(file);
  const gap = ({ startLine, endLine }: CodeSymbol) => Math.max(0, startLine - line, line - endLine);
  const [nearest] = symbols.filter((symbol) => symbol.name === name).sort((a, b) => gap(a) - gap(b));
  return (
    nearest ?? symbols.findLast((symbol) => gap(symbol) === 0 && symbol.kind !== "variable") ?? project.symbol(file)
  );
}
