/**
 *     ---@class Door
 *     ---@param doors Door[]
 *
 * The comments by which Lua's language server is told types.
 */
import type { Collector } from "../../resolve/extract/collector.ts";
import type { Ref } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** The key under which annotated classes are shared. */
export const CLASSES = "<classes>";

/** The first words after each `---@tag` in the comment above `node`. */
export function annotations(node: Syntax, tag: string): string[][] {
  const { text } = node.spanning(0, node.start);
  const found: string[][] = [];
  const before = text.trimEnd().length;
  // The comment belongs to what begins the line, not to the fields that follow there.
  const lineEnd = text.slice(before).includes("\n") ? text.lastIndexOf("\n") : 0;
  for (let end = lineEnd; end > 0; ) {
    const start = text.lastIndexOf("\n", end - 1);
    const line = text.slice(start + 1, end).trim();
    if (!line.startsWith("--")) break;
    const [, name, rest = ""] = /^--- ?@(\w+)\s+(?:\(exact\)\s*)?(.*)/.exec(line) ?? [];
    if (name === tag) found.unshift(rest.replace(/\?|\|nil\b/g, "").split(/[\s:,]+/));
    end = start;
  }
  return found;
}

/** Nothing, unless the annotation names one class or a list of one. */
export function annotatedType(file: Collector, written = ""): Ref | undefined {
  const [, name, isList] = /^([\w.]+)(\[\])?$/.exec(written) ?? [];
  if (!name || /^(any|table|function|nil|self)$/.test(name)) return undefined;
  const type = file.select(file.add("namespace", CLASSES), name, "value");
  return isList ? file.add("builtin", "list", [type]) : type;
}

export function declareClass(file: Collector, name: string, value: Ref): void {
  file.within({ kind: "block", key: CLASSES }, () => file.bind({ name, role: "value", value }));
}
