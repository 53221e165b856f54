import type { Collector } from "../../resolve/extract/collector.ts";
import { FOREIGN, NOTHING, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

const MAX_TOKENS = 400;
const TOKEN = /#.*|\.\.\.|[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}\p{N}_]+)*|[[\](),|]/gu;
const SAME_AS_FIRST = new Set(["Optional", "Annotated", "ClassVar", "Final", "Awaitable", "Required", "NotRequired"]);

/** The value that an annotation describes. It is read as text, since any part of it may stand in quotes. */
export function annotation(file: Collector, node: Syntax | undefined): Ref {
  if (!node) return UNKNOWN;
  const { text, start } = node;
  if (text.includes("(")) visitCalls(file, node);
  const matches = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith("#")).slice(0, MAX_TOKENS);
  const tokens = matches.map(([token]) => token);
  let next = 0;
  const take = (token: string) => tokens[next] === token && ++next > 0;

  function alternatives(): Ref {
    const options = [single()];
    while (take("|")) options.push(single());
    return file.either(options);
  }

  function listUpTo(closer: string): Ref[] {
    const items = [];
    while (next < tokens.length && !take(closer)) if (!take(",") && !take("...")) items.push(alternatives());
    return items;
  }

  function skipUpToCloser(): void {
    for (let depth = 1; depth > 0 && next < tokens.length; next++) {
      depth += Number(tokens[next] === "[") - Number(tokens[next] === "]");
    }
  }

  function single(): Ref {
    const at = start + (matches[next]?.index ?? 0);
    const token = tokens[next++] ?? "";
    if (token === "(") return listUpTo(")")[0] ?? UNKNOWN;
    if (token === "[") return file.add("builtin", "tuple", listUpTo("]"));
    if (!/^[\p{L}_]/u.test(token)) return UNKNOWN;
    const name = token.slice(token.lastIndexOf(".") + 1);
    if ((name === "Literal" || name === "Annotated") && take("[")) {
      const described = name === "Literal" ? FOREIGN : alternatives();
      skipUpToCloser();
      return described;
    }
    const args = take("[") ? listUpTo("]") : [];
    // Looked up even when it is special, since a project may declare a `Tuple` or a `Union` of its own.
    const type = token === "None" ? NOTHING : dotted(file, (node as Syntax).spanning(at, at + token.length));
    return special(file, name, args) ?? file.instance(type, args);
  }

  return alternatives();
}

function special(file: Collector, name: string, args: Ref[]): Ref | undefined {
  const [first = UNKNOWN] = args;
  if (name === "None") return NOTHING;
  if (name === "Any" || name === "object" || name === "TypeAlias") return UNKNOWN;
  if (name === "Self") return selfIn(file);
  if (SAME_AS_FIRST.has(name)) return first;
  if (name === "Union") return file.either(args);
  if (name === "type" || name === "Type") return file.add("class", first);
  if ((name === "tuple" || name === "Tuple") && args.length === 1) return file.add("builtin", "list", args);
  if (name !== "Callable" || args.length < 2) return undefined;
  const parameters = file.expression(first);
  return file.add("builtin", "function", [args[1] as Ref, ...(parameters?.kind === "builtin" ? parameters.args : [])]);
}

function dotted(file: Collector, path: Syntax): Ref {
  let [value, start] = [UNKNOWN, path.start];
  for (const { length } of path.text.split(".")) {
    const name = path.spanning(start, start + length);
    value = start === path.start ? file.name(name, "type") : file.member(value, name, "type");
    start = name.end + 1;
  }
  return value;
}

/** As in `Annotated[User, Depends(current_user)]`. */
function visitCalls(file: Collector, node: Syntax): void {
  if (node.type === "call") file.visit(node);
  else for (const child of node.children) visitCalls(file, child);
}

/** An instance of the enclosing class, or of whichever subclass a method is called on. */
export function selfIn(file: Collector): Ref {
  const type = file.enclosing("type");
  return type === undefined ? UNKNOWN : file.add("generic", "Self", file.instance(file.add("definition", type)));
}
