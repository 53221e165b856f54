/** `type_hierarchy` and `implementations`. */
import type { ImplementationsArgs, TypeHierarchyArgs } from "../../../generated/builtin-types.ts";
import { findSymbol } from "../../features/graph/find-symbol.ts";
import { type Relative, relativesOf } from "../../features/structure/hierarchy.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import * as is from "../results.ts";
import { count, NODE_ID, object } from "../schema.ts";
import { counted, signatureLine, summarize, symbolLine, textOf } from "../shared/format.ts";
import { notCovered } from "../shared/not-covered.ts";
import { defineTool } from "../tool.ts";
import { listing, PAGED, pageFor, withinOf } from "./listing.ts";

const RELATIVES = is.aboutUses({ symbols: is.symbols, total: is.number, next_cursor: is.textOrNull });

const DEFAULT_LIMIT = 50;
const DEFAULT_DEPTH = 5;
const NAVIGATION = { read_only: true, group: "code navigation", ...PAGED };

const hintFor = ({ kind }: CodeSymbol): string | false =>
  ["file", "key", "function"].includes(kind) && `A ${kind} has no hierarchy: name a class, interface, trait or method.`;

const relativeLine = ({ symbol, depth, through, certain }: Relative): string =>
  `${symbolLine(symbol)}${depth > 1 ? ` through ${qualifiedName(through)}` : ""}${certain ? "" : ", possibly"}`;

const summarizeRelative = ({ symbol, depth, certain }: Relative) => ({ ...summarize(symbol), depth, certain });

export const typeHierarchy = defineTool<TypeHierarchyArgs>({
  name: "tracedecay_type_hierarchy",
  description:
    "Shows the supertypes and subtypes of a class, interface or trait, or the overrides above and below a method.",
  parameters: object({ node_id: NODE_ID, maximum_depth: count(DEFAULT_DEPTH), ...listing(DEFAULT_LIMIT) }, "node_id"),
  ...NAVIGATION,
  result: RELATIVES,
  async run(args, context) {
    const { project } = context;
    const { node_id, maximum_depth = DEFAULT_DEPTH } = args;
    const [start, within, graph] = [findSymbol(project, node_id), withinOf(args, context), await project.graph()];
    const all = (["up", "down"] as const).flatMap((direction) =>
      relativesOf(project, graph, start, direction).flatMap((each) =>
        within(each.symbol.file) ? [{ ...each, direction }] : [],
      ),
    );
    const near = all.filter(({ depth }) => depth <= maximum_depth);
    const headings =
      start.kind === "method" ? { up: "Overrides:", down: "Overridden by:" } : { up: "Supertypes:", down: "Subtypes:" };
    const page = pageFor(near, { limit: DEFAULT_LIMIT, ...args, tool: "type_hierarchy" }, project, {
      heading: ({ direction }) => headings[direction],
      row: relativeLine,
    });
    const above = near.filter(({ direction }) => direction === "up").length;
    const unseen = notCovered(project, [start]);
    const text = textOf(
      signatureLine(start),
      `${above} above it and ${near.length - above} below, nearest first. Types of other packages are not listed.`,
      page.lines,
      all.length > near.length && `${all.length - near.length} more lie deeper: raise maximum_depth.`,
      hintFor(start),
      unseen.text,
    );
    const symbols = page.items.map((each) => ({ ...summarizeRelative(each), direction: each.direction }));
    return { text, data: { symbols, total: near.length, ...unseen.data, next_cursor: page.nextCursor } };
  },
});

export const implementations = defineTool<ImplementationsArgs>({
  name: "tracedecay_implementations",
  description:
    "Lists the types that implement an interface or trait or extend a class, or the methods that implement a method.",
  parameters: object({ node_id: NODE_ID, ...listing(DEFAULT_LIMIT) }, "node_id"),
  ...NAVIGATION,
  result: RELATIVES,
  async run(args, context) {
    const { project } = context;
    const [start, within] = [findSymbol(project, args.node_id), withinOf(args, context)];
    const below = relativesOf(project, await project.graph(), start, "down").filter(({ symbol }) =>
      within(symbol.file),
    );
    const all = below.filter(({ symbol }) => symbol.kind !== "interface");
    const page = pageFor(all, { limit: DEFAULT_LIMIT, ...args, tool: "implementations" }, project, {
      row: relativeLine,
    });
    const unseen = notCovered(project, [start]);
    const text = textOf(
      `${symbolLine(start)}: ${counted(all.length, "implementation")}${all.length > 1 ? ", nearest first" : ""}.`,
      page.lines,
      below.length > all.length &&
        `Also extended by ${counted(below.length - all.length, "interface")}: see tracedecay_type_hierarchy.`,
      all.length === 0 &&
        "A value that only has the right shape may still be used as one: tracedecay_impact lists the uses.",
      hintFor(start),
      unseen.text,
    );
    const symbols = page.items.map(summarizeRelative);
    return { text, data: { symbols, total: all.length, ...unseen.data, next_cursor: page.nextCursor } };
  },
});
