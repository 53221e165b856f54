/** In a model's method, a bare `floor` may be its column or association. It may as well be a local variable. */
import { type DataName, usesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";
import { MODELS } from "./rails-models.ts";

const KEYWORD = /^(def|end|if|unless|else|elsif|do|return|self|nil|true|false|and|or|not|case|when|then)$/;

function bareNames({ symbols, lexed }: RuledFile): DataName[] {
  const owners = new Map(symbols.map(({ id, name }) => [id as string | undefined, name]));
  return symbols.flatMap((method) => {
    const owner = owners.get(method.parent);
    if (method.kind !== "method" || !owner || method.signature.startsWith("def self.")) return [];
    const tokens = lexed.tokensIn(method);
    const word = (at: number) => (tokens[at] ? lexed.textOf(tokens[at]) : "");
    const locals = new Set(method.signature.match(/\w+/g));
    return tokens.flatMap(({ start }, at): DataName | [] => {
      if (!/^[a-z]\w*$/.test(word(at)) || /^([.:@]|::)$/.test(word(at - 1)) || /^[:(]$/.test(word(at + 1))) return [];
      if (word(at + 1) === "=" || word(at - 1) === "|") locals.add(word(at));
      if (locals.has(word(at)) || KEYWORD.test(word(at))) return [];
      return { kind: "field", name: `${owner}.${word(at)}`, at: start, isPossible: true };
    });
  });
}

export const railsAttributes: Framework = {
  name: "Active Record's attributes",
  languages: ["ruby"],
  names: usesData(bareNames, { in: MODELS }),
};
