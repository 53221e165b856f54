import type { Collector } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { lastName } from "./paths.ts";

/** An enum holds the fields of its variants as members named `Variant.field`. */
export const variantField = (variant: string, field: string | number): string => `${variant}.${field}`;

/** The parts of a pattern with their positions. `_` is no node, so commas are counted; after `..` a position is -1. */
function positioned(pattern: Syntax, type?: Syntax): [position: number, part: Syntax][] {
  let [previous, position] = [type ?? pattern.spanning(pattern.start, pattern.start), 0];
  return pattern.children.flatMap((part) => {
    if (part === type) return [];
    if (part.type === "remaining_field_pattern") position = -1;
    else if (position >= 0) position += previous.gapTo(part).replace(/\/\/.*|[^,]/g, "").length;
    previous = part;
    return [[position, part]];
  });
}

function bindFields(file: Collector, pattern: Syntax, subject: Ref, from: number): void {
  const type = pattern.get("type");
  const variant = lastName(type)?.text ?? "";
  file.visit(type);
  for (const [index, part] of positioned(pattern, type)) {
    const name = part.type === "field_pattern" ? part.get("name") : undefined;
    const value = /^(Some|Ok)$/.test(variant)
      ? file.derive("unwrapped", [subject])
      : variant === "Err"
        ? file.derive("error", [subject])
        : file.select(subject, variantField(variant, name?.text ?? index), "value");
    if (name) file.use(value, name);
    bindPattern(file, name ? (part.get("pattern") ?? name) : part, value, from);
  }
}

/** Binds the names in a pattern to the parts of `subject`, from the offset `from` on. */
export function bindPattern(file: Collector, pattern: Syntax | undefined, subject: Ref, from: number): void {
  switch (pattern?.type) {
    case "identifier":
    case "shorthand_field_identifier":
    case "self":
      // By convention a capital starts a constant or a variant, which the pattern compares with.
      if (/^\p{Lu}/u.test(pattern.text)) file.visit(pattern);
      else file.local(pattern, subject, from);
      return;
    case "scoped_identifier":
      file.visit(pattern);
      return;
    case "tuple_struct_pattern":
    case "struct_pattern":
      bindFields(file, pattern, subject, from);
      return;
    case "tuple_pattern":
      for (const [index, part] of positioned(pattern)) {
        bindPattern(file, part, index < 0 ? UNKNOWN : file.add("part", subject, index), from);
      }
      return;
    case "slice_pattern":
      for (const part of pattern.children) {
        bindPattern(file, part, part.type === "captured_pattern" ? subject : file.add("index", subject), from);
      }
      return;
    case "match_pattern":
      // The guard already sees the names.
      for (const part of pattern.children) {
        if (part.field === "condition") file.visit(part);
        else bindPattern(file, part, subject, part.end);
      }
      return;
    default:
      for (const part of pattern?.children ?? []) bindPattern(file, part, subject, from);
  }
}
