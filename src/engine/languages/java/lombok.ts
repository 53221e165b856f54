/**
 *     @Getter class Van { private Engine engine; }      // van.getEngine().idle()
 *
 * The methods that Lombok generates. They have no source, so a call of one goes to the field that it is made from.
 */

import type { Collector } from "../../resolve/extract/collector.ts";
import { type Binding, FOREIGN, type Ref } from "../../resolve/facts.ts";
import { findMember } from "../../resolve/link/members.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query } from "../../resolve/link/rules.ts";
import { ANY_METHOD, type Value } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { annotationsOf } from "../jvm/annotations.ts";
import { capitalised } from "../jvm/properties.ts";

/** The key of the scopes that bind every generated accessor, for receivers of unknown type. */
const ACCESSORS = "lombok accessors";
/** A builder's member that stands for all its other methods, such as those of `@Singular` and of inherited fields. */
const ANY_SETTER = "<setter>";

function method(file: Collector, name: string, count: number, result: Ref, symbol?: number): Binding {
  const value = file.add("builtin", "function", [result]);
  // Lombok leaves out what the class declares itself.
  const binding: Binding = { name, role: "function", value, arity: { least: count, most: count }, symbol, weak: true };
  file.bind(binding);
  return binding;
}

/** Runs in the scope of the class `node`, after its body is read. */
export function addLombokMembers(file: Collector, node: Syntax, itself: Ref): void {
  const isImported = file.root.children.some(
    ({ type, text }) => type === "import_declaration" && text.includes("lombok."),
  );
  if (!isImported && !node.ofType("modifiers")?.text.includes("@lombok.")) return;
  const self = file.instance(itself);
  const members = node.inside("body").flatMap((one) => (one.type === "enum_body_declarations" ? one.children : one));
  const fields = addAccessors(file, node, members, self);
  const components = node.inside("parameters").flatMap((one) => bindingAt(file, one.get("name")) ?? []);
  addBuilder(file, node, node, self, [...fields, ...components]);
  for (const member of members.filter(
    (one) => one.get("parameters") && one.type !== "record_declaration" && builderAnnotation(one),
  )) {
    const maker = bindingAt(file, member.get("name"));
    const definition = maker && file.expression(maker.value);
    if (!maker || definition?.kind !== "definition") continue;
    const result = member.type === "method_declaration" ? file.scopeAt(definition.scope).returns : self;
    addBuilder(file, node, member, result ?? self, [], maker.symbol);
  }
}

const bindingAt = (file: Collector, name: Syntax | undefined) =>
  file.scope.bindings.find(({ symbol }) => symbol !== undefined && file.facts.nameStarts[symbol] === name?.start);

/** Gives the fields of the class's instances. */
function addAccessors(file: Collector, node: Syntax, members: Syntax[], self: Ref): Binding[] {
  const ofClass = annotationsOf(node);
  const fields: Binding[] = [];
  const accessors: Binding[] = [];
  for (const declaration of members.filter(({ type }) => type === "field_declaration")) {
    const isStatic = declaration.hasModifier("static");
    const has = (own: string, ...others: string[]) =>
      annotationsOf(declaration).includes(own) || (!isStatic && [own, ...others].some((one) => ofClass.includes(one)));
    const options = annotationNamed(declaration, "Accessors") ?? annotationNamed(node, "Accessors");
    const isFluent = optionOf(options, "fluent") === "true";
    for (const field of declaration.getAll("declarator").flatMap((one) => bindingAt(file, one.get("name")) ?? [])) {
      const isFlag = declaration.get("type")?.type === "boolean_type";
      const stem = capitalised(isFlag ? field.name.replace(/^is(?=\p{Lu})/u, "") : field.name);
      const add = (name: string, count: number, result: Ref) =>
        accessors.push(method(file, name, count, result, field.symbol));
      if (has("Getter", "Data", "Value"))
        add(isFluent ? field.name : `${isFlag ? "is" : "get"}${stem}`, 0, field.value);
      if (has("Setter", "Data")) add(isFluent ? field.name : `set${stem}`, 1, options ? self : FOREIGN);
      if (has("With")) add(`with${stem}`, 1, self);
      if (!isStatic) fields.push(field);
    }
  }
  if (accessors.length > 0)
    file.within({ kind: "block", key: ACCESSORS }, () => file.scope.bindings.push(...accessors));
  return fields;
}

function annotationNamed(node: Syntax, name: string): Syntax | undefined {
  return node.ofType("modifiers")?.children.find((one) => one.get("name")?.text.split(".").at(-1) === name);
}

const builderAnnotation = (node: Syntax) => annotationNamed(node, "Builder") ?? annotationNamed(node, "SuperBuilder");

function optionOf(annotation: Syntax | undefined, key: string): string | undefined {
  const pair = annotation?.inside("arguments").find((one) => one.get("key")?.text === key);
  return pair?.get("value")?.text.replaceAll('"', "");
}

/** `annotated` is the class itself, or the constructor or method `maker` that the builder calls. */
function addBuilder(
  file: Collector,
  type: Syntax,
  annotated: Syntax,
  built: Ref,
  fields: Binding[],
  maker?: number,
): void {
  const annotation = builderAnnotation(annotated);
  if (!annotation) return;
  const option = (key: string) => optionOf(annotation, key);
  const typeName = option("builderClassName") ?? `${type.get("name")?.text}Builder`;
  // A class may write part of its builder itself.
  const written = file.scope.bindings.find(({ name, role }) => role === "type" && name === typeName);
  const definition = written && file.expression(written.value);
  const fill = (id: number) => {
    const builder = file.add("definition", id);
    const chained = file.instance(builder);
    const prefix = option("setterPrefix");
    for (const { name, symbol } of fields) method(file, prefix ? prefix + capitalised(name) : name, 1, chained, symbol);
    method(file, ANY_SETTER, 0, chained);
    method(file, option("buildMethodName") ?? "build", 0, built, maker);
    return builder;
  };
  const builder =
    definition?.kind === "definition"
      ? file.resume(definition.scope, () => fill(definition.scope))
      : file.within({ kind: "type" }, fill);
  if (!written) file.bind({ name: typeName, role: "type", value: builder });
  for (const name of [option("builderMethodName") ?? "builder", "toBuilder"])
    method(file, name, 0, file.instance(builder));
}

/** What a call may mean that no declaration explains. */
export function generatedMember(resolver: Resolver, owner: Value, query: Query): Value | undefined {
  if (typeof query.want !== "number") return undefined;
  if (owner.kind === "instance") return findMember(resolver, owner, { ...query, name: ANY_SETTER, want: 0 });
  const accessors = owner.kind === "unknown" ? resolver.program.members(ACCESSORS, query.name) : [];
  const fields = accessors.map(
    ({ scope, binding }): Value => ({ kind: "unknown", via: scope.file.symbol(binding.symbol), isAside: true }),
  );
  return fields.length > 0 ? { kind: "union", options: [ANY_METHOD, ...fields] } : undefined;
}
