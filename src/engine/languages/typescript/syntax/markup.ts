/** Notes for the record what a component's tags hold: `<Oven heat="high" />` is a call, and `"high"` a string. */
import type { Span } from "../../../base/spans.ts";
import type { Argument } from "../../../model/syntax.ts";
import { type Lexed, scanProse } from "../../../syntax/prose.ts";
import type { Attribute, OpeningTag } from "../components/markup.ts";
import type { Piece } from "../extract/doc-comments.ts";
import type { Trees } from "./record.ts";
import { trimmed } from "./survey.ts";

const STYLE_PROSE = /(\/\*[\s\S]*?\*\/)|"[^"\n]*"|'[^'\n]*'/g;
const CODE_TYPE = /^(module|text\/(java|type)script)$/;

const spanOf = ({ start, text }: Piece): Span => ({ start, end: start + text.length });

function withQuotes(text: string, value: Piece): Span {
  const { start, end } = spanOf(value);
  return /["']/.test(text.charAt(start - 1))
    ? { start: start - 1, end: Math.min(end + 1, text.length) }
    : { start, end };
}

/** `end` is where the opening tag ends. */
export function noteTag(trees: Trees, text: string, { name, attributes }: OpeningTag, end: number): void {
  for (const { value } of attributes) if (value) trees.values.push(withQuotes(text, value));
  const dot = name.text.lastIndexOf(".");
  trees.elements.push((lexed) => ({
    start: name.start - 1,
    end,
    name: name.text.slice(dot + 1),
    at: name.start + dot + 1,
    receiver: dot < 0 ? undefined : { start: name.start, end: name.start + dot },
    form: "element",
    arguments: attributes.map((attribute) => argumentOf(attribute, lexed)),
  }));
}

function argumentOf({ name, value, codes: [code] }: Attribute, lexed: Lexed): Argument {
  const given = value ? withQuotes(lexed.text, value) : spanOf(code ?? name);
  const isSpread = name.text === "v-bind" || (name.text === "" && code?.text.trimStart().startsWith("..."));
  const written = { start: name.start, end: given.end, value: given };
  if (isSpread) return { ...written, spread: "names" };
  return { ...written, name: name.text || code?.text.trim(), literal: lexed.literalAt(given) };
}

/** The content of an element that holds no markup is text, unless it is a script, which has a parse of its own. */
export function noteContent(trees: Trees, text: string, { name, attributes }: OpeningTag, content: Span): void {
  const type = attributes.find((attribute) => attribute.name.text === "type")?.value?.text ?? "module";
  const written = trimmed(text, content);
  if (!written || (name.text === "script" && CODE_TYPE.test(type))) return;
  trees.texts.push(written);
  if (name.text !== "style") return;
  for (const { start, end } of scanProse(text.slice(written.start, written.end), STYLE_PROSE).comments) {
    trees.comments.push({ start: written.start + start, end: written.start + end });
  }
}
