/** An Astro component: TypeScript between `---` lines, then markup whose `{expressions}` may hold JSX. */

import type { Extraction } from "../../language.ts";
import { blank } from "../../regions.ts";
import type { Piece } from "../extract/doc-comments.ts";
import type { Source } from "../extract/extract.ts";
import type { Facts } from "../facts.ts";
import { Component, scriptOf } from "./component.ts";
import { attributeNamed, type OpeningTag, scanMarkup } from "./markup.ts";
import { isComponentTag, Template } from "./template.ts";

const FRONT_MATTER = /^(?:\s|<!--[\s\S]*?-->)*---([\s\S]*?)(?<=\n[ \t]*|---)---/d;

export function extractAstro(source: Source): Extraction<Facts> {
  const matter = FRONT_MATTER.exec(source.text);
  const [start, end] = matter?.indices?.[1] ?? [0, 0];
  const component = new Component(source, [{ start, end, language: "ts" }]);
  component.readScripts();
  const template = new Template(component.placeIn(), "tsx");
  const isRaw = (tag: OpeningTag) => attributeNamed(tag, "is:raw") !== undefined;
  for (const token of scanMarkup(source.text, { braces: "single", isRaw }, matter?.[0].length)) {
    if (token.type === "code") readCode(token.code, template);
    else if (token.type === "close") {
      if (isComponentTag(token.name)) template.path(token.name);
    } else {
      if (isComponentTag(token.name)) template.path(token.name, "calls");
      for (const attribute of token.attributes) {
        template.attribute(attribute);
        if (isComponentTag(token.name)) template.prop(attribute.name);
      }
      // A script runs in the browser, and sees nothing of the front matter.
      const isCode = /^(module|text\/javascript)$/.test(attributeNamed(token, "type")?.value?.text ?? "module");
      for (const script of isCode ? scriptOf(token, "ts") : []) component.readApart(script);
    }
  }
  return component.finish();
}

/** Astro's JSX may hold HTML comments. */
function readCode({ start, text }: Piece, template: Template): void {
  template.expression({ start, text: text.replace(/<!--[\s\S]*?(?:-->|$)/g, blank) });
}
