/**
 *     /// ```
 *     /// # use shop::Cart;
 *     /// assert_eq!(Cart::new().total(), 0);
 *     /// ```
 *
 * `cargo test` compiles the examples in doc comments, so a rename has to follow them.
 */
import type { Example } from "../api/naming.ts";

const DOC_COMMENT = /(?:^[ \t]*\/\/[/!].*\r?\n)+/gm;
const FENCED = /^[ \t]*\/\/[/!][ \t]*```(.*)\r?\n([\s\S]*?)^[ \t]*\/\/[/!][ \t]*```/dgm;
const RUST_TAGS = /^(\s|,|rust|no_run|should_panic|ignore|compile_fail|edition\d+)*$/;
/** The comment's sign, and the `#` that hides a line from readers. */
const MARGIN = /^[ \t]*\/\/[/!]([ \t]*#(?=\s))?/gm;

export function examplesIn(text: string): Example[] {
  return [...text.matchAll(DOC_COMMENT)].flatMap((comment) =>
    [...comment[0].matchAll(FENCED)].flatMap(({ 1: tags = "", 2: lines = "", indices }) => {
      if (!RUST_TAGS.test(tags)) return [];
      const start = comment.index + (indices?.[2]?.[0] ?? 0);
      const code = lines.replace(MARGIN, (margin) => " ".repeat(margin.length));
      return { start, code, opening: `\nmod _${start} { fn _${start}() {\n`, closing: "} }\n" };
    }),
  );
}
