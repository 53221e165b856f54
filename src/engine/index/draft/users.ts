/**
 *     from oven import warm as heat        handler = heat        handler()
 *
 * Links every place that may use a symbol: where its name stands, and then where a name stands that it was handed on to.
 */
import { encloses } from "../../base/spans.ts";
import type { FileLinks, Link } from "../../languages/api/language.ts";
import { type Leads, type Mention, mentions, mentionsIn } from "../../languages/api/leads.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import type { DraftFiles } from "./draft-files.ts";
import type { PartialLinks } from "./partial-links.ts";

/** By file. They hold all its uses, among others. */
export function linkUsers(files: DraftFiles, links: PartialLinks, target: CodeSymbol): Map<string, FileLinks> {
  const leadsOf = (path: string) => files.leads.get(files.indexed.get(path)?.language ?? "");
  const { sources } = files.layout.group(files.layout.groupOf(target.file) as string);
  const own = leadsOf(target.file);
  const isNamed = isCallable(target) || target.kind === "class";
  if (own && (!isNamed || own.isCalledUnnamed(target, files.textOf(target.file)))) files.giveUp();
  const { led = [], whole = [] } = Object.groupBy(sources, (path) => (own && leadsOf(path) ? "led" : "whole"));

  const linked = new Map<string, FileLinks>();
  /** The symbols whose value may be the target. */
  const holders = new Set([target.id]);
  const sought = new Set([target.name]);
  const seek = (name: string) => sought.add(name);

  function visit(path: string, name: string): void {
    const leads = leadsOf(path) as Leads;
    const map = links.linesOf(path);
    const found = [...mentionsIn(files.textOf(path), name)];
    const context = { lookups: links.lookupsFor(path), textOf: (other: string) => files.textOf(other) };
    for (const mention of found) leads.aliasesAt?.(mention, path, context).forEach(seek);
    const { edges } = links.link(path, { lines: found.map(({ offset }) => map.lineAt(offset)) });
    for (const edge of edges.filter(handsOn)) {
      const lines = edge.offsets?.map((offset) => map.lineAt(offset));
      const here = found.filter(({ offset }) => lines?.includes(map.lineAt(offset)));
      if (edge.relation === "inherits" || here.some((at) => leads.assignedAt(at)))
        follow(path, edge.source, here, leads);
    }
    linked.set(path, links.link(path, {}));
  }

  const handsOn = ({ target: id, relation }: Link) =>
    holders.has(id) && relation !== "overrides" && (relation !== "calls" || id !== target.id);

  /** A local name may hold it anywhere in the same symbol, and a variable, a field or a result anywhere at all. */
  function follow(path: string, id: string, here: Mention[], leads: Leads): void {
    const symbols = files.file(path)?.symbols ?? [];
    const source = symbols.find((symbol) => symbol.id === id);
    const inside = source ? symbols.filter((symbol) => encloses(source, symbol)) : [];
    links.link(path, { sources: [id, ...inside.map((symbol) => symbol.id)] });
    const names = here.flatMap((mention) => leads.assignedAt(mention) ?? []);
    const isData = ({ kind }: CodeSymbol) => kind === "variable" || kind === "field";
    const body = files.textOf(path).slice(source?.start, source?.end);
    const isHolder =
      source && (isData(source) || (isCallable(source) && here.some((at) => leads.mayReturn?.(at, body))));
    for (const holder of [
      ...(isHolder ? [source] : []),
      ...symbols.filter((each) => isData(each) && names.includes(each.name)),
    ]) {
      if (holders.has(holder.id)) continue;
      holders.add(holder.id);
      // Its name may have been sought before it was known to hold anything.
      sought.delete(holder.name);
      seek(holder.name);
    }
    names.forEach(seek);
  }

  files.parseAll(whole);
  for (const name of sought) {
    const paths = led.filter((path) => mentions(files.textOf(path), name));
    files.parseAll(paths);
    for (const path of paths) visit(path, name);
    const respelt = led.filter((path) => leadsOf(path)?.respells?.(files.textOf(path), name));
    files.parseAll(respelt);
    whole.push(...respelt);
  }
  for (const path of whole) linked.set(path, links.link(path));
  return linked;
}
