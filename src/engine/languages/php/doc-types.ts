/**
 *     @param array<int, Kiln>|null $kilns
 *
 * The types in a doc comment, which are all that older code has, and the only place where an array's items are named.
 */
import type { Collector } from "../../resolve/extract/collector.ts";
import { FOREIGN, NOTHING, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { meaningOf, relativeType } from "./names.ts";

const TAG = /@(?:phpstan-|psalm-)?(param|return|var)[ \t]+((?:[^\s<]|<[^$\n]*>)+)[ \t]*(?:&|\.\.\.)?(\$\w+)?/g;
/** Any lower-case word is a built-in type. So that it is not mistaken for a class, `T` or `TValue` is a template. */
const NOT_A_CLASS = /^[a-z][a-z-]*$|^T$|^T[A-Z][a-z]|[^\p{L}\d_\\]/u;

export interface Tag {
  tag: string;
  type: string;
  variable: string | undefined;
}

export function tagsBefore(node: Syntax): Tag[] {
  const before = node.spanning(0, node.start).text.trimEnd();
  if (!before.endsWith("*/")) return [];
  const comment = before.slice(before.lastIndexOf("/*"));
  return [...comment.matchAll(TAG)].map(([, tag = "", type = "", variable]) => ({ tag, type, variable }));
}

/** Splits at the separators that stand outside all brackets. */
function split(text: string, separators: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const letter of text) {
    depth += Number("<({".includes(letter)) - Number(">)}".includes(letter));
    if (depth === 0 && separators.includes(letter)) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts;
}

export function docType(file: Collector, written: string): Ref {
  const options = split(written, "|&");
  if (options.length > 1) return file.either(options.map((option) => docType(file, option)));
  const text = written.trim().replace(/^\?/, "");
  if (text.endsWith("[]")) return file.add("builtin", "list", [docType(file, text.slice(0, -2))]);
  const [, name = text, inner] = /^([^<]+)<(.*)>$/.exec(text) ?? [];
  if (inner && /^\\?(array|list|iterable|non-empty-\w+|Traversable|Iterator)$/.test(name)) {
    return file.add("builtin", "list", [docType(file, split(inner, ",").at(-1) ?? "")]);
  }
  if (/^(null|false|void)$/.test(name)) return NOTHING;
  if (/^(string|int|bool|float)$/.test(name)) return FOREIGN;
  return (
    relativeType(file, name) ??
    (NOT_A_CLASS.test(name) ? UNKNOWN : file.instance(meaningOf(file, name, "class", "type")))
  );
}

/** The documented type if there is one, since it may only narrow the declared one. */
export function typeOf(file: Collector, declared: Syntax | undefined, tag: Tag | undefined): Ref {
  const [written, documented] = [file.visit(declared, "type"), tag ? docType(file, tag.type) : UNKNOWN];
  return documented === UNKNOWN ? written : documented;
}
