/** An Astro component: TypeScript between `---` lines, then markup whose `{expressions}` may hold more markup. */

import type { Extraction } from "../../api/language.ts";
import type { Piece } from "../extract/doc-comments.ts";
import type { Source } from "../extract/extract.ts";
import type { NodePlace } from "../extract/place.ts";
import type { Facts } from "../facts.ts";
import { Trees } from "../syntax/record.ts";
import type { Ref } from "../terms.ts";
import { Component, scriptOf } from "./component.ts";
import { attributeNamed, type OpeningTag, type Syntax, scanElements, scanMarkup, type Token } from "./markup.ts";
import { isComponentTag, Template } from "./template.ts";

const FRONT_MATTER = /^(?:\s|<!--(?:(?!-->)[\s\S])*-->)*---([\s\S]*?)(?<=\n[ \t]*|---)---/d;
const SYNTAX: Syntax = { braces: "single", isRaw: (tag) => attributeNamed(tag, "is:raw") !== undefined };
/** A `<` where a value may begin, or a string or comment, in which it means nothing. */
const MARKUP_IN_CODE =
  /<(?=[\p{L}>!])(?<=(?:^|[(,?:&|=>[]|return|\*\/)\s*<)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`|\/\/.*|\/\*[\s\S]*?\*\//gu;
const STAND_IN = "<a/>";

export function extractAstro(source: Source): Extraction<Facts> {
  const matter = FRONT_MATTER.exec(source.text);
  const [start, end] = matter?.indices?.[1] ?? [0, 0];
  const trees = new Trees();
  const component = new Component(source, [{ start, end, language: "ts" }], trees);
  component.readScripts();
  new AstroTemplate(component.placeIn(), component).read(scanMarkup(source.text, SYNTAX, trees, matter?.[0].length));
  return component.finish();
}

class AstroTemplate extends Template {
  readonly #component: Component;

  constructor(at: NodePlace, component: Component) {
    super(at, "tsx");
    this.#component = component;
  }

  read(tokens: readonly Token[]): void {
    for (const token of tokens) {
      if (token.type === "code") this.expression(token.code);
      else if (token.type === "open") this.#element(token);
      else if (isComponentTag(token.name)) this.path(token.name);
    }
  }

  /** The markup in an expression is looser than JSX, so it is cut out, and read when the walk reaches its place. */
  override expression({ start, text }: Piece): Ref {
    const host = this.#component.text.slice(0, start + text.length);
    const pattern = new RegExp(MARKUP_IN_CODE);
    let code = "";
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      if (match[0] !== "<") continue;
      const { tokens, end } = scanElements(host, SYNTAX, this.file.trees, start + match.index);
      this.file.embedded.set(start + match.index, (at) => new AstroTemplate(at, this.#component).read(tokens));
      code = (code + text.slice(code.length, match.index) + STAND_IN).padEnd(end - start);
      pattern.lastIndex = code.length;
    }
    return super.expression({ start, text: code + text.slice(code.length) });
  }

  #element(tag: OpeningTag): void {
    if (isComponentTag(tag.name)) this.path(tag.name, "calls");
    for (const attribute of tag.attributes) {
      this.attribute(attribute);
      if (isComponentTag(tag.name)) this.prop(attribute.name);
    }
    // A script runs in the browser, and sees nothing of the front matter.
    const isCode = /^(module|text\/javascript)$/.test(attributeNamed(tag, "type")?.value?.text ?? "module");
    for (const script of isCode ? scriptOf(tag, "ts") : []) this.#component.readApart(script);
  }
}
