/** A Vue component: scripts, and a template with `{{ expressions }}` and directives such as `:heat` and `v-for`. */

import type { Extraction } from "../../api/language.ts";
import type { Piece } from "../extract/doc-comments.ts";
import type { Source } from "../extract/extract.ts";
import { VALUE } from "../extract/hoisting.ts";
import type { NodePlace } from "../extract/place.ts";
import { Scope } from "../extract/scope.ts";
import { readStatement } from "../extract/statements.ts";
import type { Facts, UseRelation } from "../facts.ts";
import { Trees } from "../syntax/record.ts";
import { Component, pascalCase, scriptOf } from "./component.ts";
import { type Attribute, attributeNamed, type OpeningTag, scanMarkup, type Token } from "./markup.ts";
import { partOf, Template } from "./template.ts";
import { readWithOptions, type VueOptions } from "./vue-options.ts";

/** The globals that Vue lets a template see. Any other name is the component's. */
const GLOBALS =
  /^(Infinity|NaN|is(Finite|NaN)|parse(Float|Int)|(de|en)codeURI(Component)?|Math|Number|Date|Array|Object|Boolean|String|RegExp|Map|Set|JSON|Intl|BigInt|console|Error|Symbol)$/;
const DIRECTIVE = /^(?:v-([\w-]+):?|([:.@#]))(\[.*\]|[^.]*)/d;
const SHORT_FORMS: Record<string, string> = { ":": "bind", ".": "bind", "@": "on", "#": "slot" };
const BUILT_IN_DIRECTIVE = /^(bind|on|slot|for|if|else|else-if|show|model|html|text|once|memo|pre|cloak)$/;
const LOOP = /^\s*\(?([\s\S]*?)\)?\s(?:in|of)\s/d;
const BINDING_IN_STYLE = /v-bind\(\s*(?:'([^']*)'|"([^"]*)"|([^'"()]*))\s*\)/dg;

const camelCase = (words: string): string => words.replace(/-(\w)/g, (_, first: string) => first.toUpperCase());
const kebabCase = (name: string): string => name.replace(/\B[A-Z]/g, "-$&").toLowerCase();

export function extractVue(source: Source): Extraction<Facts> {
  // Outside the template stand blocks of any language.
  let [depth, counted] = [0, 0];
  const isRaw = (tag: OpeningTag, before: readonly Token[]) => {
    for (const token of before.slice(counted)) depth += depthChange(token);
    counted = before.length;
    const language = attributeNamed(tag, "lang")?.value?.text ?? "html";
    return depth === 0
      ? tag.name.text !== "template" || language !== "html"
      : attributeNamed(tag, "v-pre") !== undefined;
  };
  const trees = new Trees();
  const tokens = scanMarkup(source.text, { braces: "double", isRaw }, trees);
  const tags = tokens.filter((token) => token.type === "open");
  const component = new Component(
    source,
    tags.flatMap((tag) => scriptOf(tag, "js")),
    trees,
  );
  const { file } = component;
  const options = readWithOptions(component);
  const hasSetup = tags.some((tag) => tag.name.text === "script" && attributeNamed(tag, "setup"));
  // Only `<script setup>` shows its variables to the template.
  const scope = new Scope(file, hasSetup ? component.at.scope : undefined, (name) => {
    if (GLOBALS.test(name)) return file.share({ kind: "global", name });
    return file.share(hasSetup ? { kind: "registered", name } : { kind: "member", name, receiver: options.self });
  });
  const template = new VueTemplate(component.placeIn(scope), options);
  for (const token of tokens) template.read(token, source.text);
  return component.finish(file.wildcards.length === 0);
}

function depthChange(token: Token): number {
  if (token.type === "code" || token.name.text !== "template") return 0;
  return token.type === "close" ? -1 : Number(!token.isEmpty);
}

class VueTemplate extends Template {
  readonly #options: VueOptions;

  constructor(at: NodePlace, options: VueOptions) {
    super(at);
    this.#options = options;
  }

  read(token: Token, text: string): void {
    if (token.type === "code") this.expression(token.code);
    else if (token.type === "close") {
      this.leave(token.name.text);
      this.#tag(token.name);
    } else if (/^(script|style|template)$/.test(token.name.text) && (token.content || attributeNamed(token, "src"))) {
      this.#block(token, text);
    } else this.#element(token);
  }

  #block(tag: OpeningTag, text: string): void {
    const { name, content: { start, end } = { start: 0, end: 0 } } = tag;
    const elsewhere = attributeNamed(tag, "src")?.value;
    if (name.text === "template" && !attributeNamed(tag, "v-pre")) {
      this.file.gaps.push({ offset: name.start, message: "Its template is not HTML in this file." });
    } else if (name.text === "script" && elsewhere) {
      this.file.import(elsewhere.text, { start: elsewhere.start, end });
      this.file.wildcards.push(elsewhere.text);
    } else if (name.text === "style") {
      const style = { start, text: text.slice(start, end) };
      for (const { indices } of style.text.matchAll(BINDING_IN_STYLE)) {
        const span = indices?.slice(1).find((each) => each !== undefined);
        if (span) this.expression(partOf(style, ...span));
      }
    }
  }

  #element(tag: OpeningTag): void {
    const isComponent = this.#tag(tag.name, "calls");
    // `v-if` is decided before `v-for` declares its names, and only the content sees those of a slot.
    const rank = ({ name: { text } }: Attribute) =>
      /^v-(else-)?if$/.test(text) ? 0 : text === "v-for" ? 1 : /^(v-slot|#|slot-scope$)/.test(text) ? 3 : 2;
    this.enter(tag.name.text);
    for (const attribute of tag.attributes.toSorted((a, b) => rank(a) - rank(b)))
      this.#attribute(attribute, isComponent);
    if (tag.isEmpty) this.leave(tag.name.text);
  }

  /** Returns whether the tag is a component. `<user-card>` may be declared as `UserCard` or `userCard`. */
  #tag(tag: Piece, relation?: UseRelation): boolean {
    const { file, at } = this;
    const { components, componentNames } = this.#options;
    if (tag.text.includes(".")) {
      this.path(tag, relation);
      return true;
    }
    if (!/[A-Z-]/.test(tag.text)) return false;
    const spellings = [tag.text, camelCase(tag.text), pascalCase(tag.text)];
    const name = spellings.find((each) => at.scope.find(each, VALUE) || componentNames.has(each));
    if (name === undefined) this.use(tag, file.share({ kind: "registered", name: pascalCase(tag.text) }), relation);
    else {
      const ref = at.scope.find(name, VALUE)?.ref ?? file.share({ kind: "member", name, receiver: components });
      const rewrite = (newName: string) => ({
        text: /\B[A-Z]/.test(newName) ? kebabCase(newName) : newName,
        nameOffset: 0,
      });
      this.use(tag, ref, relation, name === tag.text ? undefined : { name, rewrite });
    }
    return true;
  }

  #attribute({ name, value }: Attribute, isOfComponent: boolean): void {
    const match = DIRECTIVE.exec(name.text);
    const [, long, short = ""] = match ?? [];
    const directive = name.text === "slot-scope" ? "slot" : (long ?? SHORT_FORMS[short]);
    const argument = match?.indices?.[3] ? partOf(name, ...match.indices[3]) : name;
    if (argument.text.startsWith("[")) this.expression(argument);
    else if (isOfComponent && (directive === undefined || (directive === "bind" && value))) this.prop(argument);

    if (directive === undefined) {
      // `ref="door"` fills the variable of that name.
      const variable = name.text === "ref" && value && this.at.scope.find(value.text, VALUE);
      if (variable) this.use(value, variable.ref, "references");
      return;
    }
    if (!BUILT_IN_DIRECTIVE.test(directive)) this.#customDirective(partOf(name, 0, `v-${directive}`.length));
    if (!value) {
      if (directive === "bind") this.shorthand(name, camelCase(argument.text), `${name.text}="`, '"');
    } else if (directive === "for") this.#loop(value);
    else if (directive === "slot") this.declare(value);
    else if (directive === "on" && argument.text !== "" && /;|^\s*if\b/.test(value.text)) {
      const statements = this.parse("{", value, "}");
      if (statements) readStatement(statements, this.at);
    } else this.expression(value);
  }

  /** `v-focus` is the variable `vFocus`. */
  #customDirective(written: Piece): void {
    const name = camelCase(written.text);
    const variable = this.at.scope.find(name, VALUE);
    const rewrite = (newName: string) => ({ text: kebabCase(newName), nameOffset: 0 });
    if (variable) this.use(written, variable.ref, "references", { name, rewrite });
  }

  /** `(tray, index) in trays` */
  #loop(code: Piece): void {
    const head = LOOP.exec(code.text);
    const operand = this.expression(partOf(code, head?.[0].length ?? 0));
    const names = head?.indices?.[1];
    if (names) this.declare(partOf(code, ...names), this.file.share({ kind: "element", operand }));
  }
}
