/** Accounts for every place in a file that spells one name. */
import type { Span } from "../../base/spans.ts";
import { offsetsOfWord } from "../../base/words.ts";
import type { Declaration, Mention, Naming } from "../../languages/api/naming.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import type { Collector } from "../extract/collector.ts";
import type { Ref } from "../facts.ts";
import type { Resolver } from "../link/resolver.ts";
import type { SourceFile } from "../link/source-file.ts";
import { declarationsOf, scopeKeyOf, wordOf } from "./declarations.ts";
import { readingOf, type Sought, spelling } from "./meanings.ts";

/** The file read once more, since its stored facts hold neither comments nor the places of locals. */
export interface Reread {
  text: string;
  collector: Collector;
  comments: Span[];
}

export interface FileSpellings {
  mentions: Mention[];
  declarations: Declaration[];
}

export function spellingsIn(
  resolver: Resolver,
  file: SourceFile,
  reread: Reread,
  name: string,
  naming: Naming,
): FileSpellings {
  const { text, collector, comments } = reread;
  const offsets = offsetsOfWord(text, name, naming.suffix);
  const declared = (collector.declaredNames ?? []).filter(({ node, symbol }) =>
    symbol === undefined ? node.text === name : wordOf(file.symbol(symbol)?.name ?? "") === name,
  );
  const declaredAt = Map.groupBy(declared, ({ node }) => node.start + node.text.lastIndexOf(name));
  const localScopes = new Set(declared.flatMap(({ scope }) => (scope === undefined ? [] : file.scope(scope))));
  const sought: Sought = { resolver, file, name, localScopes, keyMarks: naming.keyMarks, standIns: naming.standIns };
  const usesAt = Map.groupBy([...file.ownUses(), ...importedNames(sought, text, offsets)], ({ at }) => at);
  // A name may be looked up without being a use, as the type in `void Lamp::dim()` is.
  for (const value of collector.facts.expressions.keys()) {
    const expression = collector.expression(value);
    if (expression?.kind !== "name" || expression.name !== name || usesAt.has(expression.at)) continue;
    if (!declaredAt.has(expression.at)) usesAt.set(expression.at, [{ value, at: expression.at }]);
  }

  const mentions = offsets.map((start): Mention => {
    const nodes = nodesAt(collector.root, start);
    const here = declaredAt.get(start) ?? [];
    const local = here.find(({ scope }) => scope !== undefined)?.scope;
    const common = { start, nodes, declares: local === undefined ? undefined : scopeKeyOf(file.scope(local)) };
    const symbols = here.flatMap(({ symbol }) => file.symbol(symbol) ?? []);
    if (symbols.length > 0) {
      return {
        ...common,
        place: "declaration",
        areTwins: true,
        meanings: symbols.map(({ id }) => ({ kind: "symbol", id })),
      };
    }
    const readings = (usesAt.get(start) ?? []).flatMap(({ value }) => readingOf(sought, value) ?? []);
    const pair = nodes
      .slice(0, 2)
      .findLast(
        ({ type, children }) =>
          naming.shorthands?.includes(type) &&
          children.at(-1)?.start === start &&
          children.every((child) => !child.field || child.start === start),
      );
    // Among a macro's tokens no node shows the pair.
    const isPair = pair || (naming.shorthands && new Set(readings.map(({ isBare }) => isBare)).size > 1);
    const variable = isPair ? readings.filter(({ isBare }) => isBare) : [];
    const own = readings.filter((reading) => !variable.includes(reading));
    const shorthand = isPair
      ? { start: pair?.start ?? start, variable: variable.flatMap(({ meanings }) => meanings) }
      : undefined;
    if (own[0])
      return { ...common, ...own[0], place: "use", meanings: own.flatMap(({ meanings }) => meanings), shorthand };
    if (common.declares)
      return { ...common, place: "declaration", meanings: [{ kind: "slot", scopeKey: common.declares }] };
    const isComment = comments.some((comment) => comment.start <= start && start < comment.end);
    return { ...common, place: isComment ? "comment" : "unread", meanings: [] };
  });
  return { mentions, declarations: declarationsOf(resolver, file, name) };
}

function nodesAt(root: Syntax, offset: number): Syntax[] {
  const nodes = [];
  for (
    let node: Syntax | undefined = root;
    node;
    node = node.children.find(({ end, start }) => start <= offset && offset < end)
  ) {
    nodes.unshift(node);
  }
  return nodes;
}

/** An import has one place, so the other parts of its path are looked for next to it. */
function importedNames(sought: Sought, text: string, offsets: number[]): { value: Ref; at: number }[] {
  return sought.file.imports.flatMap(({ value: whole, at }) => {
    const found = [];
    for (let value: Ref | undefined = whole; value !== undefined; ) {
      if (spelling(sought, value)) {
        const next = offsets.find((offset) => offset >= at);
        const isAhead =
          next !== undefined &&
          (next === at ? value === whole || !spelling(sought, whole) : /^[\w:.]+$/.test(text.slice(at, next)));
        found.push({ value, at: (isAhead ? next : offsets.findLast((offset) => offset < at)) ?? -1 });
      }
      const expression: ReturnType<SourceFile["expression"]> = sought.file.expression(value);
      value = expression?.kind === "member" ? expression.of : undefined;
    }
    return found;
  });
}
