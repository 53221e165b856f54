/** A Svelte component: scripts, then markup with `{expressions}`, `{#blocks}` and directives such as `use:action`. */

import type { Extraction } from "../../api/language.ts";
import type { Piece } from "../extract/doc-comments.ts";
import type { Source } from "../extract/extract.ts";
import { namesIn, VALUE } from "../extract/hoisting.ts";
import type { NodePlace } from "../extract/place.ts";
import { readBody } from "../extract/statements.ts";
import type { Facts } from "../facts.ts";
import { Trees } from "../syntax/record.ts";
import { type Ref, UNKNOWN } from "../terms.ts";
import { Component, type Script, scriptOf } from "./component.ts";
import { type OpeningTag, scanMarkup, type Token } from "./markup.ts";
import { isComponentTag, partOf, Template } from "./template.ts";

/** What follows these is the name of a function. */
const CALLING_DIRECTIVE = /^(?:use|transition|in|out|animate):([^|]+)/d;
/** Without a value, these stand for the variable of their name. */
const SHORT_DIRECTIVE = /^(?:bind|class|style):([^|]+)/;
const RUNE = /\$(?:state|derived|effect|props|bindable|inspect|host)(?=(?:\.(?:raw|by|pre|root|id))?\s*[(<])/g;

export function extractSvelte(source: Source): Extraction<Facts> {
  const trees = new Trees();
  const tokens = scanMarkup(source.text, { braces: "single", hasCodeInQuotes: true }, trees);
  const component = new Component(source, ownScripts(tokens), trees);
  declareReactive(component);
  component.readScripts();
  const template = new Template(component.placeIn());
  for (const token of tokens) {
    if (token.type === "code") readBraces(token.code, template);
    else if (token.type === "open") readElement(token, template);
    else {
      template.leave(token.name.text);
      if (isComponentTag(token.name)) template.path(token.name);
    }
  }
  linkStores(component.at, new Set(source.text.match(RUNE)));
  return component.finish();
}

/** A script in `<svelte:head>` belongs to the page. */
function ownScripts(tokens: Token[]): Script[] {
  let isInHead = false;
  return tokens.flatMap((token) => {
    if (token.type !== "code" && token.name.text === "svelte:head") isInHead = token.type === "open" && !token.isEmpty;
    return token.type === "open" && !isInHead ? scriptOf(token, "js") : [];
  });
}

/** `$: total = sum(items)` declares `total`, unless something else does. */
function declareReactive({ body, file, at: { scope } }: Component): void {
  scope.hoist(body);
  scope.hoistVariables(body);
  for (const node of body) {
    const statement = node.type === "LabeledStatement" && node.label.name === "$" ? node.body : undefined;
    if (statement?.type !== "ExpressionStatement" || statement.expression.type !== "AssignmentExpression") continue;
    for (const name of namesIn(statement.expression.left)) {
      if (name.startsWith("$") || scope.find(name, VALUE)) continue;
      const binding = scope.declare(name, VALUE);
      binding.assignments = [];
      const type = file.add({ kind: "union", parts: binding.assignments });
      binding.declarations.push(file.add({ kind: "value", name, type }));
    }
  }
}

/** `$cart` is a use of the store `cart`, and its value may be anything. */
function linkStores({ file, scope }: NodePlace, runes: ReadonlySet<string>): void {
  const stores = new Map<Ref, Ref>();
  for (const [ref, term] of file.terms.entries()) {
    const isStore = term.kind === "global" && term.name.startsWith("$") && !runes.has(term.name);
    const store = isStore ? scope.find(term.name.slice(1), VALUE) : undefined;
    if (!store) continue;
    stores.set(ref, store.ref);
    file.terms[ref] = { kind: "unknown" };
  }
  for (const use of file.uses) {
    const name = stores.get(use.name);
    if (name) Object.assign(use, { name, relation: "references", offset: use.offset + 1 });
  }
  for (const occurrence of file.occurrences ?? []) {
    const ref = stores.get(occurrence.ref);
    if (ref) Object.assign(occurrence, { ref, start: occurrence.start + 1 });
  }
}

function readElement({ name: tag, attributes, isEmpty }: OpeningTag, template: Template): void {
  if (isComponentTag(tag)) template.path(tag, "calls");
  const lent = attributes.filter(({ name }) => name.text.startsWith("let:"));
  for (const attribute of attributes) {
    if (lent.includes(attribute)) continue;
    const { name, value, codes } = attribute;
    const called = CALLING_DIRECTIVE.exec(name.text)?.indices?.[1];
    const variable = value || codes.length > 0 ? undefined : SHORT_DIRECTIVE.exec(name.text)?.[1];
    if (called) template.path(partOf(name, ...called), "calls");
    else if (variable) template.shorthand(name, variable, `${name.text}={`, "}");
    else if (isComponentTag(tag)) template.prop(partOf(name, name.text.indexOf(":") + 1));
    template.attribute(attribute);
  }
  if (isEmpty) return;
  template.enter(tag.text);
  for (const { name, codes } of lent) template.declare(codes[0] ?? partOf(name, "let:".length));
}

function readBraces(code: Piece, template: Template): void {
  const [head = "", keyword] = /^\s*(:else\s+if\b|[#:/@]\w+|(?:const|let)(?=\s))?/.exec(code.text) ?? [];
  const rest = partOf(code, head.length);
  if (keyword?.startsWith("/")) return void template.leave("#");
  if (keyword?.startsWith(":")) template.leave("#");
  if (keyword === "#snippet") return void readSnippet(rest, template);
  if (keyword && /^[#:]/.test(keyword)) template.enter("#");

  if (keyword === "#each") readEach(rest, template);
  else if (keyword === "#await") readAwait(rest, template);
  else if (keyword === ":then" || keyword === ":catch") template.declare(rest);
  else if (keyword && /^(@?const|let)$/.test(keyword)) {
    const statement = template.parse("let", rest, "");
    if (statement) readBody([statement], template.at);
  } else template.expression(rest);
}

/** `{#each trays as { bread }, index (bread.id)}` */
function readEach(code: Piece, template: Template): void {
  const as = [...code.text.matchAll(/\sas\s/g)].at(-1);
  // Without `as`, only an index can follow.
  const end = as?.index ?? /,\s*[\w$]+\s*$/.exec(code.text)?.index;
  const operand = template.expression(partOf(code, 0, end));
  if (end === undefined) return;
  const names = partOf(code, end + (as?.[0].length ?? 1));
  const key = /(?<=^\s*(?:[{[][\s\S]*[}\]]|[^\s,({[]+)(?:\s*,\s*[^\s(]+)?\s*)\(/.exec(names.text)?.index;
  template.declare(partOf(names, 0, key), as ? template.file.share({ kind: "element", operand }) : UNKNOWN);
  if (key !== undefined) template.expression(partOf(names, key));
}

/** `{#await baking then bread}` */
function readAwait(code: Piece, template: Template): void {
  const branch = /\s(then|catch)(?=\s|$)/.exec(code.text);
  const operand = template.expression(partOf(code, 0, branch?.index));
  if (!branch) return;
  const value = branch[1] === "then" ? template.file.share({ kind: "awaited", operand }) : UNKNOWN;
  template.declare(partOf(code, branch.index + branch[0].length), value);
}

/** `{#snippet row(tray)}` */
function readSnippet(code: Piece, template: Template): void {
  const open = code.text.indexOf("(");
  template.declare(partOf(code, 0, code.text.search(/[(<]|$/)));
  template.enter("#");
  if (open >= 0) template.declare(partOf(code, open + 1, code.text.lastIndexOf(")")));
}
