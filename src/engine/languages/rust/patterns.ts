import type { Collector } from "../tree-sitter/extract/collector.ts";
import type { Syntax } from "../tree-sitter/extract/syntax.ts";
import { type Ref, UNKNOWN } from "../tree-sitter/facts.ts";
import { lastName } from "./paths.ts";

/** An enum holds the fields of its variants as members named `Variant.field`. */
export const variantField = (variant: string, field: string | number): string => `${variant}.${field}`;

function bindFields(file: Collector, pattern: Syntax, subject: Ref, from: number): void {
  const type = pattern.get("type");
  const variant = lastName(type)?.text ?? "";
  file.visit(type);
  for (const [index, part] of pattern.children.filter((child) => child !== type).entries()) {
    if (part.type === "remaining_field_pattern") return;
    const name = part.type === "field_pattern" ? part.get("name") : undefined;
    const value = /^(Some|Ok)$/.test(variant)
      ? file.add("index", subject)
      : file.select(subject, variantField(variant, name?.text ?? index), "value");
    bindPattern(file, name ? (part.get("pattern") ?? name) : part, value, from);
  }
}

/** Binds the names in a pattern to the parts of `subject`, from the offset `from` on. */
export function bindPattern(file: Collector, pattern: Syntax | undefined, subject: Ref, from: number): void {
  switch (pattern?.type) {
    case undefined:
      return;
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
      for (const [index, part] of pattern.children.entries()) {
        bindPattern(file, part, file.add("part", subject, index), from);
      }
      return;
    default:
      for (const part of pattern?.children ?? []) {
        if (part.field === "condition") file.visit(part);
        else bindPattern(file, part, pattern?.type === "slice_pattern" ? UNKNOWN : subject, Math.min(from, part.end));
      }
  }
}
