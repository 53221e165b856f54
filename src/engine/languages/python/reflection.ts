/**
 *     getattr(cart, "total")
 *     mock.patch("shop.cart.total")
 *
 * A string in one of these calls names a member as surely as code does.
 */
import type { Collector } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

const TAKES_OBJECT_AND_NAME = /^((get|set|has|del)attr|monkeypatch\.(set|del)attr|(\w+\.)*patch\.object|mocker\.spy)$/;
const TAKES_DOTTED_PATH = /^(monkeypatch\.(set|del)attr|((unittest\.)?mock\.|mocker\.)?patch)$/;
const NAME = /^\p{ID_Continue}+$/u;
const DOTTED_PATH = /^\p{ID_Continue}+(\.\p{ID_Continue}+)+$/u;

/** The text of a string, if all of it fits `pattern`. */
function contentOf(argument: Syntax | undefined, pattern: RegExp): Syntax | undefined {
  const [content, more] = argument?.type === "string" ? argument.allOfType("string_content", "interpolation") : [];
  return content && !more && pattern.test(content.text) ? content : undefined;
}

export function readMembersInStrings(file: Collector, callee: string, [first, second]: Syntax[], values: Ref[]): void {
  const name = contentOf(second, NAME);
  const path = contentOf(first, DOTTED_PATH);
  if (path && TAKES_DOTTED_PATH.test(callee)) {
    const [top = "", ...members] = path.text.split(".");
    let [value, end] = [file.add("module", top), path.start + top.length];
    for (const { length } of members) {
      value = file.member(value, path.spanning(end + 1, end + 1 + length), "value");
      end += 1 + length;
    }
  } else if (name && TAKES_OBJECT_AND_NAME.test(callee)) file.member(values[0] ?? UNKNOWN, name, "value");
}
