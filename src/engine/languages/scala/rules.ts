import { library } from "../../resolve/link/library.ts";
import { findMember } from "../../resolve/link/members.ts";
import { findName } from "../../resolve/link/names.ts";
import type { Rules } from "../../resolve/link/rules.ts";

/** `value(...)` runs its `apply`. An object that has none stands for the class of its name. */
const invoked: Rules["invoked"] = (resolver, value, query) => {
  if (value.kind !== "instance") return undefined;
  const { symbol, parent } = value.scope;
  const apply = findMember(resolver, value, { ...query, name: "apply" });
  if (apply || !symbol || !parent) return apply;
  const companion = findName(resolver, { name: symbol.name, want: "type", from: parent }, Infinity);
  return companion?.kind === "definition" && companion.scope !== value.scope ? companion : undefined;
};

export const SCALA_RULES: Rules = {
  roles: {
    type: ["type"],
    value: ["value", "data", "function", "type", "extension"],
    call: ["function", "value", "type", "extension"],
  },
  callsWithoutParentheses: true,
  invoked,
  library: library({
    item: "head last get getOrElse next minBy maxBy orNull",
    same: "filter filterNot withFilter sorted sortBy distinct take drop tail init reverse orElse",
    items: "toList toSeq toVector toSet toArray iterator values headOption lastOption find",
    mapped: "map",
    visitors:
      "foreach map flatMap filter filterNot withFilter exists forall find count collect sortBy groupBy partition",
  }),
};
