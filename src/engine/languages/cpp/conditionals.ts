/**
 *     #if WIDE
 *       if (a) {
 *     #else
 *       if (b) {
 *     #endif
 *
 * The grammar wants whole statements in each branch. Here all branches are read one after the other, so no call is
 * lost, and only the last one keeps its unmatched braces.
 */
import type { Token, Tokens } from "./tokens.ts";

interface Branch {
  /** Under `#if 0`, which often holds no code at all. */
  isDead: boolean;
  opened: Token[];
  closed: Token[];
}

/** Takes the conditional directives out of `tokens`, and drops the other directives from its list. */
export function joinBranches(tokens: Tokens): void {
  const branches: Branch[] = [];
  const addBrace = (brace: Token) => {
    const branch = branches.at(-1);
    if (brace.text === "{") branch?.opened.push(brace);
    else if (!branch?.opened.pop()) branch?.closed.push(brace);
  };
  for (const token of tokens.list) {
    const directive = token.text[0] === "#" && /^#\s*(if|el|endif|pragma|error|warning|undef)/.exec(token.text)?.[1];
    const isOff = directive === "if" && /^#\s*if\s+0\s*$/.test(token.text);
    if (directive || branches.at(-1)?.isDead) tokens.replace(token);
    if (token.text === "{" || token.text === "}") addBrace(token);
    if (!directive) continue;
    const ended = directive === "el" || directive === "endif" ? branches.pop() : undefined;
    for (const brace of ended ? [...ended.closed, ...ended.opened] : []) {
      if (directive === "endif") addBrace(brace);
      else tokens.replace(brace, ";");
    }
    const isDead = isOff || branches.at(-1)?.isDead === true;
    if (directive === "if" || directive === "el") branches.push({ isDead, opened: [], closed: [] });
  }
  tokens.list = tokens.list.filter(({ text }) => text !== "" && text[0] !== "#");
}
