/** `server.handler = serve`: a function that is put in a field or a variable, to be called through it later. */
import { type Ref, STORED } from "../facts.ts";
import { isLocal } from "../keys.ts";
import type { Collector } from "./collector.ts";

/** Notes that `value` is put in `place`. That is found again by `name`, which is its own unless one is given. */
export function store(file: Collector, place: Ref, value: Ref, name = placeName(file, place)): void {
  if (name === undefined) return;
  const functions = namesIn(file, value);
  if (functions.length === 0) return;
  const binding = { name, role: "value", value: file.either(functions), receiver: place } as const;
  file.within({ kind: "block", key: STORED }, () => file.bind(binding));
}

/** A local variable needs no such record: its value is followed where it is used. */
function placeName(file: Collector, place: Ref): string | undefined {
  const written = file.expression(place);
  if (written?.kind === "read") return placeName(file, written.of);
  if (written?.kind === "member") return written.name;
  return written?.kind === "name" && !isLocalName(file, written.name) ? written.name : undefined;
}

/** The names in a value that may be those of functions. */
function namesIn(file: Collector, value: Ref): Ref[] {
  const written = file.expression(value);
  switch (written?.kind) {
    case "name":
      return written.name === "this" || isLocalName(file, written.name) ? [] : [value];
    case "member":
      return [value];
    case "read":
      return namesIn(file, written.of);
    case "either":
      return written.options.flatMap((option) => namesIn(file, option));
    default:
      return [];
  }
}

const MAX_LOCALS_SCANNED = 100;

function isLocalName(file: Collector, name: string): boolean {
  for (let scope = file.scope; isLocal(scope); scope = file.scopeAt(scope.parent ?? 0)) {
    const binding = scope.bindings.slice(-MAX_LOCALS_SCANNED).findLast((one) => one.name === name);
    if (binding) return binding.symbol === undefined;
  }
  return false;
}
