/** Reads the fields that a GraphQL document declares, and those that its operations and fragments select. */
import type { Span } from "../base/spans.ts";

export interface GraphqlField extends Span {
  /** `Query.lift` where it is declared. Where it is selected, the path from a type: `Query.lift.floor`. */
  path: string;
  /** Of a declared field, without its brackets. */
  type?: string;
}

const TOKEN = /#.*|"""[\s\S]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"|\$\{[^}]*\}|\.\.\.|[@$]?\w+|[{}():]/g;
const ROOTS: Record<string, string> = { query: "Query", mutation: "Mutation", subscription: "Subscription" };

export function scanGraphql(
  text: string,
  { start, end }: Span,
): { declared: GraphqlField[]; selected: GraphqlField[] } {
  const tokens = tokensOf(text.slice(start, end));
  const word = (at: number) => tokens[at]?.[0] ?? "";
  const declared: GraphqlField[] = [];
  const selected: GraphqlField[] = [];
  /** The path inside each open brace. Empty where names are no fields, as in an enum. */
  const open: string[] = [];
  let next = ROOTS.query as string;
  let isSchema = false;
  for (const [at, { 0: token, index }] of tokens.entries()) {
    const outer = open.at(-1);
    if (token === "{") open.push(next);
    else if (token === "}") {
      open.pop();
      if (open.length === 0) next = ROOTS.query as string;
    } else if (word(at - 1) === "on" && (outer === undefined || word(at - 2) === "...")) next = token;
    else if (outer === undefined) {
      if (/^(type|interface|input|enum|schema|query|mutation|subscription|fragment)$/.test(token)) {
        isSchema = !Object.hasOwn(ROOTS, token) && token !== "fragment";
        next = /^(type|interface)$/.test(token) ? word(at + 1) : (ROOTS[token] ?? "");
      }
    } else if (token === "...") next = outer;
    else if (outer && /^\w/.test(token) && word(at - 1) !== "..." && isSchema === (word(at + 1) === ":")) {
      const field = { path: `${outer}.${token}`, start: start + index, end: start + index + token.length };
      if (isSchema) declared.push({ ...field, type: word(at + 2) });
      else if (!token.startsWith("__")) selected.push(field);
      next = token.startsWith("__") ? "" : field.path;
    }
  }
  return { declared, selected };
}

/** Without comments, strings, directives and arguments. */
function tokensOf(text: string): RegExpExecArray[] {
  let depth = 0;
  return [...text.matchAll(TOKEN)].filter(({ 0: token }) => {
    depth += Number(token === "(") - Number(token === ")");
    return depth === 0 && /^[\w{}:.]/.test(token);
  });
}
