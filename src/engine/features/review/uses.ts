/** Asks each language's resolver what the names in a file stand for, in one version of the project. */
import { cached } from "../../base/cached.ts";
import { LineMap } from "../../base/line-map.ts";
import { firstEndingAfter } from "../../base/spans.ts";
import { syntaxDetailOf } from "../../index/parse/parse-one.ts";
import type { Checks, NameUse, UseReader } from "../../languages/api/uses.ts";
import { groupOf, languageNamed, languageOf, loadLanguage } from "../../languages/registry.ts";
import type { Project } from "../../model/project.ts";
import type { Place } from "./break.ts";

/** How many tokens before and after a use may name the error that is expected of it. */
const NEARBY_TOKENS = 40;

const readers = new WeakMap<Project, Map<string, Promise<UseReader | undefined>>>();

export function readerFor(project: Project, path: string): Promise<UseReader | undefined> | undefined {
  const language = project.files.get(path)?.language;
  if (language === undefined || languageNamed(language).tier !== "resolved") return undefined;
  const group = groupOf(language);
  const byGroup = readers.get(project) ?? new Map();
  readers.set(project, byGroup);
  return cached(byGroup, group, async () =>
    (await loadLanguage(languageNamed(group))).loadUses?.(project.lookupsOf(group)),
  );
}

export const usesIn = async (project: Project, path: string): Promise<NameUse[]> =>
  (await readerFor(project, path))?.usesIn(path) ?? [];

/** A script without an extension is known by its `text`. */
export async function checksOf(path: string, text = ""): Promise<Checks> {
  const language = languageOf(path, text);
  if (language?.tier !== "resolved") return {};
  const own = (await loadLanguage(language)).checks;
  return own ?? (await loadLanguage(languageNamed(groupOf(language.name)))).checks ?? {};
}

/** A file that holds suspect uses, with what it takes to judge and place them. */
export async function openFile(project: Project, path: string) {
  const read = await syntaxDetailOf(project, path);
  if (!read) return undefined;
  const { text, tokens, comments } = read;
  const checks = await checksOf(path, text);
  const lines = new LineMap(text);
  const silenced = new Set(
    comments
      .filter(({ start, end }) => checks.silencingComment?.test(text.slice(start, end)))
      .flatMap(({ end }) => [lines.lineAt(end), lines.lineAt(end) + 1]),
  );
  const wordAt = (position: number) => text.slice(tokens[position]?.start ?? 0, tokens[position]?.end ?? 0);
  return {
    path,
    read,
    checks,
    isLenient: checks.lenientFiles?.test(path) === true,
    placeOf: (at: number): Place => ({ file: path, line: lines.lineAt(at) }),
    /** The token that comes `steps` after the one at this offset. */
    wordAfter: (at: number, steps = 1) => wordAt(firstEndingAfter(tokens, at) + steps),
    /** Whether the code says that it expects what stands at this offset to fail. */
    expectsFailure(at: number): boolean {
      if (silenced.has(lines.lineAt(at))) return true;
      const position = firstEndingAfter(tokens, at);
      const nearby = tokens.slice(Math.max(0, position - NEARBY_TOKENS), position + NEARBY_TOKENS);
      return nearby.some(
        ({ kind, start, end }) => kind === "name" && checks.expectedErrors?.test(text.slice(start, end)),
      );
    },
  };
}

export type OpenedFile = NonNullable<Awaited<ReturnType<typeof openFile>>>;

/** `Getter` of `lombok.Getter`. */
export const lastName = (dotted: string): string => dotted.slice(dotted.search(/[^.:\\]*$/));
