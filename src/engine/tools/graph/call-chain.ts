import type { CallChainArgs } from "../../../generated/builtin-types.ts";
import { callsFrom, shortestChain } from "../../features/graph/call-graph.ts";
import { findNode } from "../../features/graph/find-symbol.ts";
import type { Walk } from "../../features/graph/walk.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import * as is from "../results.ts";
import { count, NODE_ID, object } from "../schema.ts";
import { counted, summarize, textOf } from "../shared/format.ts";
import { unseenCallees } from "../shared/not-covered.ts";
import { defineTool } from "../tool.ts";

const DEFAULT_DEPTH = 12;

export const callChain = defineTool<CallChainArgs>({
  name: "tracedecay_call_chain",
  description: "Finds the shortest chain of calls from one symbol to another. It never follows a call backwards.",
  parameters: object(
    { from_node_id: NODE_ID, to_node_id: NODE_ID, maximum_depth: count(DEFAULT_DEPTH) },
    "from_node_id",
    "to_node_id",
  ),
  read_only: true,
  group: "code navigation",
  result: is.object({ found: is.flag }, { certain: is.flag, path: is.symbols }),
  async run(args, { project }) {
    const { maximum_depth = DEFAULT_DEPTH } = args;
    const from = await findNode(project, args.from_node_id);
    const to = await findNode(project, args.to_node_id);
    const graph = await project.graph();
    const walked = new Set<CodeSymbol>();
    const anyCall = (symbol: CodeSymbol, walk: Walk) => {
      walked.add(symbol);
      return callsFrom(project, graph, symbol, walk);
    };
    const certainCall = (symbol: CodeSymbol, walk: Walk) => anyCall(symbol, walk).filter((call) => call.certain);
    const chain =
      shortestChain(from, to, certainCall, maximum_depth) ?? shortestChain(from, to, anyCall, maximum_depth);

    if (!chain) {
      const text = textOf(
        `No chain of at most ${counted(maximum_depth, "call")} leads from ${from.id} to ${to.id}. A function that is passed as a value is not followed.`,
        shortestChain(to, from, certainCall, maximum_depth) && "One leads the other way: swap the two ids.",
        unseenCallees(project, graph, [...walked]),
      );
      return { text, data: { found: false, path: [] } };
    }
    const certain = chain.every((call) => call.certain);
    const steps = chain.map(
      (call) => `  ${call.certain ? "calls" : "possibly calls"} ${call.to.id} at ${call.file}:${call.lines[0]}`,
    );
    const heading = `${certain ? "A" : "No certain chain. A possible"} chain of ${counted(chain.length, "call")}:`;
    const path = [from, ...chain.map((call) => call.to)].map(summarize);
    return { text: textOf(heading, from.id, steps), data: { found: true, certain, path } };
  },
});
