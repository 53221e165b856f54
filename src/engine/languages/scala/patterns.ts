import type { Collector } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** Binds the variables of a pattern that is matched against `value`. */
export function bindPattern(file: Collector, node: Syntax | undefined, value: Ref, from?: number): void {
  if (!node) return;
  const bindAll = (parts: Syntax[], valueAt: (index: number) => Ref) => {
    for (const [index, part] of parts.entries()) bindPattern(file, part, valueAt(index), from);
  };
  switch (node.type) {
    case "identifier":
      // A capital letter or backticks make it a constant to compare with.
      if (/^[\p{Lu}`]/u.test(node.text)) file.visit(node);
      else file.local(node, value, from);
      return;
    case "stable_identifier":
      file.visit(node);
      return;
    case "typed_pattern":
      bindAll(node.getAll("pattern"), () => file.visit(node.get("type"), "type"));
      return;
    case "capture_pattern": {
      const inner = node.get("pattern");
      file.local(node.get("name"), inner?.get("type") ? file.visit(inner.get("type"), "type") : value, from);
      bindPattern(file, inner, value, from);
      return;
    }
    case "tuple_pattern":
      bindAll(node.children, (index) => file.add("part", value, index));
      return;
    case "case_class_pattern": {
      const type = node.get("type");
      file.visit(type, "type");
      bindAll(node.getAll("pattern"), () => (type?.text === "Some" ? file.add("element", value) : UNKNOWN));
      return;
    }
    default:
      bindAll(
        node.children.filter(({ field }) => field !== "operator"),
        () => UNKNOWN,
      );
  }
}
