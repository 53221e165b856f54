/**
 * Cuts a template whose expressions have no grammar here into text, comments, tags and code:
 *
 *     {% include "legend.html" %} {{ tide|label }}     <p th:text="${tide.level}">     <p (click)="sound()"> @if (full) {
 */
import type { Span } from "../../base/spans.ts";
import { addText, endAt } from "./embedded.ts";

export interface Code extends Span {
  /** `statement` is `{% … %}`, and `binding` the value of `attribute`. */
  form: "statement" | "expression" | "binding";
  attribute?: string;
}

export interface Tag extends Span {
  name: string;
  attributes: (Span & { name: string; value?: Span })[];
}

export interface ScannedHtml {
  code: Code[];
  tags: Tag[];
  comments: Span[];
  /** With the strings inside code. */
  strings: Span[];
}

const MARK =
  /\{[{%#]|<!--|\[[[(](?=[$#*@]\{)|(?<![\w@])@(?:(?:else )?if|for|switch|case|defer) *\(|@let |(?<=\s)((?:data-th-|th:|layout:|[[(*])[^\s="'<>{}]+)\s*=\s*(["'])/g;
const TAG = /<([A-Za-z][\w:.-]*)/g;
const ATTRIBUTE = /\s*([^\s=<>"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?/dy;
const STRING = /"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'/g;
const CLOSINGS: Record<string, string> = { "{{": "}}", "{%": "%}", "[[": "]]", "[(": ")]", "@let ": ";" };
const UNREAD_BLOCK = /^[-+\s]*(comment|raw|verbatim)\b/;

function endOfParentheses(text: string, start: number): number {
  let depth = 1;
  let at = start;
  for (; at < text.length && depth > 0; at++) depth += Number(text[at] === "(") - Number(text[at] === ")");
  return at - 1;
}

export function scanHtml(text: string): ScannedHtml {
  const found: ScannedHtml = { code: [], tags: [], comments: [], strings: [] };
  // Django and Jinja run their code inside an HTML comment too, and only they have `{# #}`.
  const hasStatements = text.includes("{%");
  const lastCommentEnd = text.lastIndexOf("#}");
  let done = 0;
  function take(start: number, end: number, code?: Code): void {
    addText(found.strings, text, done, start);
    done = Math.min(end, text.length);
    MARK.lastIndex = done;
    if (!code) return void found.comments.push({ start, end: done });
    found.code.push(code);
    for (const { 0: string, index } of text.slice(code.start, code.end).matchAll(STRING))
      found.strings.push({ start: code.start + index, end: code.start + index + string.length });
  }

  MARK.lastIndex = 0;
  for (let next = MARK.exec(text); next; next = MARK.exec(text)) {
    const { 0: mark, 1: attribute, 2: quote, index } = next;
    const start = MARK.lastIndex;
    const closing = CLOSINGS[mark];
    if (mark === "<!--") {
      const end = endAt(text, "-->", start) + "-->".length;
      if (!hasStatements || !/\{[{%]/.test(text.slice(start, end))) take(index, end);
    } else if (mark === "{#") {
      if (start <= lastCommentEnd) take(index, endAt(text, "#}", start) + "#}".length);
    } else if (closing) {
      const end = endAt(text, closing, start);
      const unread = mark === "{%" && UNREAD_BLOCK.exec(text.slice(start, end))?.[1];
      const blockEnd = unread ? endAt(text, closing, endAt(text, `end${unread}`, end)) + closing.length : 0;
      const form = mark === "{%" ? "statement" : "expression";
      if (unread === "comment") take(index, blockEnd);
      else if (unread) MARK.lastIndex = blockEnd;
      else take(index, end + closing.length, { start: mark === "@let " ? index + 1 : start, end, form });
    } else {
      const end = quote ? endAt(text, quote, start) : endOfParentheses(text, start);
      take(start, end, { start, end, form: "binding", attribute });
    }
  }
  addText(found.strings, text, done, text.length);
  return { ...found, tags: tagsIn(text) };
}

function tagsIn(text: string): Tag[] {
  const tags: Tag[] = [];
  TAG.lastIndex = 0;
  for (let opening = TAG.exec(text); opening; opening = TAG.exec(text)) {
    const tag: Tag = { start: opening.index, end: TAG.lastIndex, name: opening[1] as string, attributes: [] };
    ATTRIBUTE.lastIndex = tag.end;
    for (let found = ATTRIBUTE.exec(text); found; found = ATTRIBUTE.exec(text)) {
      const [, name, ...values] = found.indices ?? [];
      const value = values.find(Boolean);
      tag.end = ATTRIBUTE.lastIndex;
      const written = { start: name?.[0] ?? 0, end: tag.end, name: found[1] as string };
      tag.attributes.push({ ...written, value: value && { start: value[0], end: value[1] } });
    }
    TAG.lastIndex = tag.end;
    tags.push(tag);
  }
  return tags;
}
