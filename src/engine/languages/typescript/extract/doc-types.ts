/** `@param {Oven} oven`: JavaScript's types, which are read as if they were TypeScript's. */

import type { BindingIdentifier, Node, Span } from "oxc-parser";
import { parseFragment } from "../../../syntax/oxc/parse.ts";
import { newShape, type Ref, UNKNOWN } from "../terms.ts";
import type { Piece, Tag } from "./doc-comments.ts";
import { TYPE } from "./hoisting.ts";
import { readImport } from "./imports.ts";
import { inNewScope, type NodePlace } from "./place.ts";

/** A return type may also be a type guard. */
const PREFIX = "type T=()=>";

/** Closure's notation in TypeScript's. Every replacement keeps the length, so that offsets still hold. */
const inTypeScript = (text: string): string =>
  text
    .replace(/^\s*\.\.\.|(?<=^|[<(|,\s])[?!](?=[\w({])|\.(?=<)|[=?!]\s*$/g, (match) => " ".repeat(match.length))
    .replace(/\*|(?<=[<,]\s?)\?/g, "_")
    .replace(/\bObject(?=\s*<)/g, "Record")
    .replace(/\b(Object|String|Number|Boolean)\b/g, (name) => name.toLowerCase());

export function typeIn(tag: Tag | undefined): Node | undefined {
  if (!tag?.type) return undefined;
  const alias = parseFragment(PREFIX + inTypeScript(tag.type.text), tag.type.start - PREFIX.length);
  const type = alias?.type === "TSTypeAliasDeclaration" ? alias.typeAnnotation : undefined;
  return type?.type === "TSFunctionType" ? type.returnType.typeAnnotation : undefined;
}

export function readDocType(tag: Tag | undefined, at: NodePlace): Ref {
  const type = typeIn(tag);
  return type ? at.file.read.type(type, at) : UNKNOWN;
}

export const tagOf = (tags: readonly Tag[], kind: string): Tag | undefined => tags.find((tag) => tag.kind === kind);

/** The `@type` before a declaration. */
export const readTypeBefore = (node: Span, at: NodePlace): Ref =>
  at.file.isJavaScript ? readDocType(tagOf(at.file.docs.before(node), "type"), at) : UNKNOWN;

/** Comments go unchecked, so a type that leads nowhere gives way to what the code shows. */
export const documentedOr = (documented: Ref, inferred: Ref, { file }: NodePlace): Ref =>
  documented === UNKNOWN || inferred === UNKNOWN
    ? documented || inferred
    : file.share({ kind: "first", choices: [documented, inferred] });

const identifier = ({ text, start }: Piece) =>
  ({ type: "Identifier", name: text, start, end: start + text.length }) as BindingIdentifier;

/** Declares each `@template` in the scope of `at`. */
export const readTemplates = (tags: readonly Tag[], at: NodePlace): Ref[] =>
  tags.flatMap((tag) =>
    tag.kind === "template"
      ? tag.names.map((name) => at.scope.declareTypeParameter(identifier(name), readDocType(tag, at)))
      : [],
  );

const nameOf = (tag: Tag): string => tag.names[0]?.text ?? "";

/** The type of the parameter called `name`, or of the pattern at `position`. `@param {T} a.b` gives it a member. */
export function readDocParameter(tags: readonly Tag[], name: string | undefined, position: number, at: NodePlace): Ref {
  const all = tags.filter(({ kind }) => kind === "param");
  const own = all.filter((tag) => !nameOf(tag).includes("."));
  const tag = name === undefined ? own[position] : own.find((each) => nameOf(each) === name);
  return tag ? withMembers(readDocType(tag, at), all, `${nameOf(tag)}.`, at) : UNKNOWN;
}

function withMembers(type: Ref, tags: readonly Tag[], prefix: string, at: NodePlace): Ref {
  const members = tags
    .filter((tag) => nameOf(tag).startsWith(prefix))
    .map((tag) =>
      at.file.add({
        kind: "value",
        name: nameOf(tag).slice(prefix.length),
        type: readDocType(tag, at),
        isOptional: true,
      }),
    );
  return members.length === 0 ? type : at.file.add({ ...newShape(at.owner?.name ?? "", members), spreads: [type] });
}

/** Reads every `@import`, `@typedef` and `@callback` into the file's scope. A module exports the last two. */
export function readDocDeclarations(at: NodePlace): void {
  const { file, scope } = at;
  const reads: (() => void)[] = [];
  for (const tags of file.docs.declaring.toReversed()) {
    for (const [index, { kind, type, names }] of tags.entries()) {
      const statement = kind === "import" && type ? parseFragment(type.text, type.start) : undefined;
      if (statement?.type === "ImportDeclaration") readImport(statement, at);
      if (!isAlias(tags[index]) || !names[0]) continue;
      const declaration = file.add({ kind: "unknown" });
      const { text: name } = names[0];
      file.exports.push(scope.define(identifier(names[0]), TYPE, declaration).ref);
      // One alias may name a later one.
      reads.push(() => {
        const inner = inNewScope(at);
        file.terms[declaration] = {
          kind: "alias",
          name,
          typeParameters: readTemplates(tags, inner),
          type: readAliased(tags.slice(index), inner),
        };
      });
    }
  }
  for (const read of reads) read();
}

const isAlias = (tag: Tag | undefined): boolean => tag?.kind === "typedef" || tag?.kind === "callback";

function readAliased([head, ...following]: Tag[], at: NodePlace): Ref {
  const { file } = at;
  const end = following.findIndex(isAlias);
  const tags = end < 0 ? following : following.slice(0, end);
  const all = (kind: string) => tags.filter((tag) => tag.kind === kind);
  if (head?.kind === "typedef") {
    return withMembers(readDocType(head.type ? head : tagOf(tags, "type"), at), all("property"), "", at);
  }
  const parameters = all("param").map((tag) => readDocType(tag, at));
  const signature = file.add({
    kind: "signature",
    typeParameters: [],
    required: [],
    optional: parameters,
    rest: null,
    returns: readDocType(tagOf(tags, "returns"), at),
    receiver: UNKNOWN,
  });
  return file.add({ kind: "function", signatures: [signature] });
}
