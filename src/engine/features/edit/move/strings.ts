/** Strings that name the old place of moved code, such as a mock's path. A move lists them, and changes none. */
import { posix } from "node:path";
import { LineMap } from "../../../base/line-map.ts";
import { type Span, spanAt } from "../../../base/spans.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import { groupOf } from "../../../languages/registry.ts";
import type { Project } from "../../../model/project.ts";
import { mayNameCode } from "../../coverage/file-kinds.ts";
import type { Possible } from "../rename/model.ts";
import { textOrNothing } from "../source-file.ts";
import type { MoveParts } from "./parts.ts";
import { usesAsWhole } from "./qualified-uses.ts";

/** `name` is the moved symbol's, or one that its code takes from its file. */
export type OldPlace = Possible & { name: string };

export function oldPlacesOf(project: Project, { name, source, destination, importers, syntax }: MoveParts): OldPlace[] {
  const from = source.file.path;
  const stem = posix.basename(syntax.moduleAt(from));
  const needs = source.declarationsOf(name).flatMap(({ uses }) => [...uses]);
  const isBound = (used: string) => source.declarationsOf(used).length + source.importsOf(used).length > 0;
  const names = new Set([name, ...(syntax.importsAreCopies ? needs.filter(isBound) : [])]);
  const holders = [destination, ...importers].filter((each) => usesAsWhole(each, from)).map(({ file }) => file.path);
  const groupAt = (path: string) => project.files.has(path) && groupOf(project.files.get(path)?.language ?? "");
  return project.allPaths.flatMap((file) => {
    const text = mayNameCode(file) ? textOrNothing(project.root, file) : "";
    if (!text.includes(stem)) return [];
    const lines = new LineMap(text);
    const { strings, imports } = project.syntaxOf(file);
    const isCode = groupAt(file) === groupAt(from);
    const placeAt = (offset: number, spelled: string): OldPlace => ({
      file,
      line: lines.lineAt(offset),
      name: spelled,
      reason:
        spelled === name
          ? `It names ${from} as the place of ${name}.`
          : `It names what ${name} takes from ${from}. A replacement there no longer reaches ${name}.`,
    });
    const inside = ({ start, end }: Span) => text.slice(start + 1, end - 1);
    const dottedPaths = [...names].flatMap((each) =>
      offsetsOfWord(text, each).flatMap((offset) => {
        const string = spanAt(strings, offset);
        const follows = [".", ":"].some((sign) => text.endsWith(stem + sign, offset));
        const isKey = string && holders.includes(file) && inside(string) === each;
        return (follows && (isCode ? string : each === name)) || isKey ? placeAt(offset, each) : [];
      }),
    );
    const declarations = imports.filter(
      ({ start }) => text.slice(lines.startOf(lines.lineAt(start)), start).trim() === "",
    );
    const paths = (isCode ? strings : []).filter(
      (string) =>
        inside(string).includes("/") &&
        inside(string).includes(stem) &&
        !declarations.some(({ start, end }) => start <= string.start && string.end <= end) &&
        syntax.fileNamedBy?.(inside(string), file) === from,
    );
    return [...dottedPaths, ...paths.map(({ start }) => placeAt(start, name))];
  });
}
