/** Terms that need nothing else to be read first. */

import { EXTERNAL, NOTHING, type Ref } from "../terms.ts";
import type { NodePlace } from "./place.ts";

/** Longer strings are prose, not keys or tags. */
const MAX_LITERAL = 40;

export function readLiteral({ value }: { value: unknown }, { file }: NodePlace): Ref {
  if (value === null) return NOTHING;
  if (typeof value === "object") return EXTERNAL;
  const literal = String(value);
  return file.share(
    literal.length > MAX_LITERAL
      ? { kind: "primitive", name: typeof value, literal: undefined }
      : { kind: "primitive", name: typeof value, literal },
  );
}

export const promiseOf = (value: Ref, { file }: NodePlace): Ref =>
  file.share({ kind: "reference", name: file.share({ kind: "global", name: "Promise" }), typeArguments: [value] });

/** The file's own `module.exports`. */
export const ownModule = ({ file }: NodePlace): Ref =>
  file.share({ kind: "required", module: file.share({ kind: "module", specifier: "" }) });
