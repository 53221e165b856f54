/**
 *     cfg_net! { pub mod tcp; }
 *     cfg_if! { if #[cfg(unix)] { mod unix; } else { mod other; } }
 *
 * To the grammar a macro's arguments are bare tokens. Where they are items, the macro's name is overwritten with
 * `extern`, whose block may hold any. If that does not parse, the file is read as it is.
 */
const BLOCK = "extern";
/** Further in, only macros named for a condition: the others are mostly inside a function, such as `quote!`. */
const WRAPPER = /^(?:[\w:]+|[ \t]+(?:\w+::)?(?:cfg|if)_\w+)! ?(?=\{)/gm;
const PREAMBLE = /\s+|\/\/.*|#!?\[(?:[^\]]{0,2000})\]/y;
const ITEM =
  /(?:pub(?:\([\w: ]+\))? )?(?:(?:fn|impl|mod|use|enum|trait|const|type|unsafe|async|macro_rules)\b|struct \w+\b(?!:)|cfg_\w+!)|if #\[/y;
const BRANCH = /(?:(?<=\}) ?\s{0,80}else )?\bif #\[cfg\([^\]]{0,2000}\)\]\s{0,80}(?=\{)/g;

function holdsItems(text: string, start: number): boolean {
  let at = start;
  for (PREAMBLE.lastIndex = at; PREAMBLE.test(text); ) at = PREAMBLE.lastIndex;
  ITEM.lastIndex = at;
  return ITEM.test(text);
}

const asBlock = (head: string) => (head.length < BLOCK.length ? head : BLOCK.padStart(head.length));

export function* readings(text: string): Iterable<string> {
  const unwrapped = text.replace(WRAPPER, (head, at) =>
    holdsItems(text, at + head.length + 1) ? asBlock(head) : head,
  );
  // The last `else` of a `cfg_if!` is known by the items after it, which an expression seldom begins with.
  yield unwrapped.includes("if #[cfg(")
    ? unwrapped
        .replace(BRANCH, asBlock)
        .replace(/(?<=^ {4}\}) else (?=\{)/gm, (head, at) => (holdsItems(text, at + head.length + 1) ? BLOCK : head))
    : unwrapped;
  yield text;
}
