/** Reduces Ruby to what decides routes. A block becomes the named argument `block`. */

import { bundledGrammar } from "../../resolve/language.ts";
import { at, memberOf } from "../api/routing/code.ts";
import * as common from "../api/routing/lower.ts";
import type { Routing } from "../api/routing/routing.ts";

const loadReader = () =>
  common.codeReader(bundledGrammar("ruby"), {
    "identifier constant": common.name,
    scope_resolution: common.member,
    "string bare_symbol bare_string delimited_symbol": common.string,
    simple_symbol: (node) => ({ kind: "text", value: node.text.slice(1) }),
    binary: common.sum("+"),
    "array symbol_array string_array": common.list,
    hash: (node, lower) => ({ kind: "record", items: node.children.map(lower) }),
    pair: common.pair,
    assignment: common.assignment,
    "block do_block": (node, lower) => ({
      kind: "function",
      parameters: [],
      body: node.inside("body").map(lower),
    }),
    call: (node, lower) => {
      const [receiver, method, block] = [node.get("receiver"), node.get("method"), node.get("block")];
      if (!method) return undefined;
      if (block && method.text === "each")
        return {
          kind: "loop",
          target: lower(block.get("parameters")?.first),
          list: lower(receiver),
          body: block.inside("body").map(lower),
        };
      const args = node.inside("arguments").map(lower);
      if (block) args.push(at(block, { kind: "pair", key: "block", value: lower(block) }));
      const callee = receiver
        ? memberOf(node.spanning(node.start, method.end), lower(receiver), method.text)
        : lower(method);
      return receiver && args.length === 0 ? callee : { kind: "call", callee, args };
    },
  });

export const routing: Routing = { loadReader };
