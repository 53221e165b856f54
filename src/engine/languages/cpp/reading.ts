/**
 * The grammar knows no preprocessor, and stumbles over `API int f() LOCKS(m);` or an `#if` in mid-statement.
 * This rewrites a file into one that it can read. Every offset is kept, and names are still read from the original.
 */
import { joinBranches } from "./conditionals.ts";
import { plainHeads } from "./heads.ts";
import { Tokens } from "./tokens.ts";

const COMMENT = /\/\/(?:[^\\\n]+|\\\r?\n?)*|\/\*[\s\S]*?(?:\*\/|$)/;
const STRING =
  /R"(?<tag>[^(\s]{0,16})\([\s\S]*?(?:\)\k<tag>"|$)|"(?:\\\r?[\s\S]|[^"\\\n])*"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/;
const NOT_CODE = new RegExp(`${COMMENT.source}|${STRING.source}|\\\\\\r?\\n`, "g");
/** The comments and strings, as `scanProse` takes them. The grammar sees neither. */
export const PROSE = new RegExp(`(${COMMENT.source})|${STRING.source}`, "g");
const MACRO_BODY = /^([ \t]*#[ \t]*define[ \t]+\w+(?:\([^)\n]*\))?)(.*)/gm;
const CPP_KEYWORDS =
  /\b(?:new|delete|class|template|typename|namespace|using|operator|this|try|catch|throw|public|private|protected|virtual|friend|explicit|mutable|concept|requires|and|or|not|xor|compl)\b/g;

/** The text with spaces for its comments, its line continuations and the insides of its strings. */
export const codeOf = (text: string): string =>
  text.replace(NOT_CODE, (found) =>
    /^[R"']/.test(found) && found.length > 1 ? quoted(found) : " ".repeat(found.length),
  );

const quoted = (literal: string) =>
  literal[0] === "'" ? "'c'".padEnd(literal.length) : `"${" ".repeat(literal.length - 2)}"`;

export function* readings(text: string, path: string): Iterable<string> {
  // After a macro that has only spaces for a body, the grammar would take the next line for one.
  const code = codeOf(text).replace(MACRO_BODY, (whole, head: string, body: string) =>
    (body.trim() ? head + body.trimEnd().replace(/\S/g, "x") : "").padEnd(whole.length),
  );
  const tokens = new Tokens(path.endsWith(".c") ? code.replace(CPP_KEYWORDS, (word) => `x${word.slice(1)}`) : code);
  joinBranches(tokens);
  plainHeads(tokens);
  yield tokens.rewritten();
  yield text;
}
