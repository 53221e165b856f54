/** A template has no symbols. Its record has what frameworks' rules need: its tags and the calls in its code. */
import { spanAt } from "../../base/spans.ts";
import type { Argument, CallSyntax } from "../../model/syntax.ts";
import { Lexed } from "../../syntax/prose.ts";
import { recordOf } from "../../syntax/record.ts";
import { scanHtml, type Tag } from "../../syntax/templates/html.ts";
import type { Extraction, Language } from "../api/language.ts";
import { callsIn } from "./calls.ts";

export const language: Language = { loadExtractor: async () => extract };

export function extract(_: string, text: string): Extraction {
  const { code, tags, ...prose } = scanHtml(text);
  const lexed = new Lexed(text, prose);
  const calls = () => [
    ...code.flatMap((one) => callsIn(lexed, one)),
    ...tags.filter(({ start }) => !spanAt(lexed.comments, start)).map((tag) => elementOf(lexed, tag)),
  ];
  return { symbols: [], facts: null, ...recordOf(lexed, [], { calls }), syntaxErrors: [] };
}

function elementOf(lexed: Lexed, { start, end, name, attributes }: Tag): CallSyntax {
  const given = attributes.map(({ value, ...attribute }): Argument => {
    const written = value && lexed.textOf(value);
    return { ...attribute, value: value ?? attribute, literal: written?.includes("{") ? undefined : written };
  });
  return { start, end, name, at: start + 1, form: "element", arguments: given };
}
