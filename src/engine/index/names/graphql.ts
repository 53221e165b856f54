/** A selection is followed from its root through the types of the schema's fields. Without a schema, resolvers define the roots. */
import { spellingKey } from "../../base/words.ts";
import type { NameFact } from "../../model/names.ts";
import type { Joining } from "./kinds.ts";
import { type Match, matchByName } from "./match.ts";

export function matchSelections(fields: readonly NameFact[], { definitionsOf }: Joining): Match {
  // A client often keeps a copy of the schema.
  const fieldOf = matchByName(fields, { allHold: true });
  const resolverOf = matchByName(definitionsOf("resolver"), { keyOf: spellingKey });
  return (use) => {
    let [type, ...path] = use.name.split(".");
    const last = path.pop();
    for (const field of path) type = fieldOf({ ...use, name: `${type}.${field}` })[0]?.definition.qualifier;
    const own = { ...use, name: `${type}.${last}` };
    const declared = fieldOf(own);
    const isServed = declared.length > 0 || fields.length === 0;
    return isServed
      ? [...declared, ...resolverOf(own).map((target) => ({ ...target, relation: "calls" as const }))]
      : [];
  };
}
