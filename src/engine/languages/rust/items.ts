import type { SymbolKind } from "../../model/graph.ts";
import type { Collector, Declared, Statement } from "../../resolve/extract/collector.ts";
import {
  define,
  type TypeParameter,
  typeOr,
  variable,
  withTypeParameters,
} from "../../resolve/extract/declarations.ts";
import { extensionKey, type Ref, type ScopeFacts } from "../../resolve/facts.ts";
import { prefer } from "../../resolve/link/nearness.ts";
import { SELF } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { expect } from "./calls.ts";
import { CONVERSIONS_KEY } from "./implicit.ts";
import { MACROS_KEY, macroUseKey } from "./macro-scope.ts";
import { macroName, readTokens } from "./macros.ts";
import { MOD, MODULES_KEY, placesOf } from "./modules.ts";
import { lastName, readUse } from "./paths.ts";
import { bindPattern, variantField } from "./patterns.ts";
import { blanketKey, TRAIT_METHODS_KEY } from "./traits.ts";

const attributesOf = new WeakMap<Syntax, Syntax[]>();
/** For each `impl` block, how it writes its type and its trait. */
const implemented = new WeakMap<ScopeFacts, { owner: string; trait?: string }>();

const hasAttribute = (node: Syntax, name: string) =>
  attributesOf.get(node)?.some(({ text }) => text.includes(name)) === true;

/** The grammar puts attributes beside the item that they belong to. */
export function readItems(file: Collector, items: Syntax[]): Ref[] {
  let attributes: Syntax[] = [];
  return items.map((item) => {
    if (item.type === "attribute_item") attributes.push(item);
    else if (attributes.length > 0) {
      attributesOf.set(item, attributes);
      attributes = [];
    }
    return file.visit(item);
  });
}

/** Runs `read` for an item that has a name. */
const item =
  (kind: SymbolKind, read: (file: Collector, node: Syntax, declared: Declared) => void): Statement =>
  (file, node) => {
    const name = node.get("name");
    if (!name) return;
    const whole = node.spanning(attributesOf.get(node)?.[0]?.start ?? node.start);
    const exported = node.ofType("visibility_modifier") !== undefined || Boolean(file.scope.bases);
    read(file, node, { node: whole, name, kind, body: node.get("body"), exported });
  };

/** Bounds that say nothing of what a value holds. */
const MARKERS = /^(Clone|Copy|Send|Sync|Sized|Unpin|Debug)$/;

const boundsOf = (node: Syntax) =>
  node.inside("bounds").filter(({ type }) => type !== "lifetime" && type !== "removed_trait_bound");

function typeParametersOf(node: Syntax): TypeParameter[] {
  const predicates = node.ofType("where_clause")?.children ?? [];
  return (node.get("type_parameters")?.allOfType("type_parameter") ?? []).map((parameter) => {
    const name = parameter.get("name");
    const sources = [parameter, ...predicates.filter((one) => one.get("left")?.text === name?.text)];
    const bounds = sources.flatMap(boundsOf);
    return { name, bounds: prefer(bounds, ({ text }) => !MARKERS.test(text)) };
  });
}

/** `Self` is bound around a type's members, not among them. */
const bindSelf = (file: Collector, value: Ref, scope = file.scopeId) =>
  file.bind({ name: SELF, role: "type", value }, scope);

const share = (file: Collector, key: string, name: string, value: Ref) =>
  file.within({ kind: "block", key }, () => file.bind({ name, role: "type", value }));

const defineFunction = item("function", (file, node, declared) => {
  const { scope } = file;
  const kind = scope.kind === "type" || scope.kind === "extension" ? "method" : "function";
  // An inherent method wins over a trait's.
  const weak = scope.kind === "extension" && scope.bases !== undefined;
  const [list, { owner, trait } = {}] = [node.get("parameters"), implemented.get(scope)];
  const count = list?.allOfType("parameter", "self_parameter").length ?? 0;
  const arity = list?.ofType("variadic_parameter") ? undefined : { least: count, most: count };
  const definition = { ...declared, kind, binding: { weak, arity }, qualifier: owner } as const;
  const { value, symbol = -1 } = define(file, { ...definition, typeParameters: typeParametersOf(node) }, () => {
    const self = list?.ofType("self_parameter")?.last;
    if (self) file.local(self, file.lookUp(SELF, "type", self));
    file.scope.returns = file.visit(node.get("return_type"), "type");
    file.scope.parameters = list?.allOfType("parameter").map((parameter) => {
      const written = parameter.get("type");
      const plain = file.visit(written, "type");
      const type = weak && written?.type !== "reference_type" ? file.derive("borrowed", [plain], "owned") : plain;
      bindPattern(file, parameter.get("pattern"), type, list.end);
      return type;
    });
    expect(node.get("body"), file.scope.returns);
    file.visit(node.get("body"));
  });
  if (trait) Object.assign(file.list.symbols[symbol] ?? {}, { variant: trait });
  const name = declared.name.text;
  if (scope.kind === "type") share(file, TRAIT_METHODS_KEY, name, file.add("definition", file.scopeId));
  if (weak && /^(try_)?from$/.test(name))
    share(file, CONVERSIONS_KEY, `${name} ${lastName(list?.first?.get("type"))?.text}`, value);
});

function readFields(file: Collector, list: Syntax | undefined, variant?: string): void {
  for (const [index, field] of (list?.children ?? [])
    .filter((one) => one.field === "type" || one.get("name"))
    .entries()) {
    const name = field.type === "field_declaration" ? field.get("name") : undefined;
    const read = () => file.visit(name ? field.get("type") : field, "type");
    const label = name?.text ?? String(index);
    if (name && !variant) {
      const exported = field.ofType("visibility_modifier") !== undefined;
      variable(file, { node: field, name, kind: "field", exported }, read, { role: "data" });
    } else file.bind({ name: variant ? variantField(variant, label) : label, role: "data", value: read() });
  }
}

function readVariants(file: Collector, list: Syntax | undefined, self: Ref): void {
  for (const node of list?.allOfType("enum_variant") ?? []) {
    const [name, body] = [node.get("name"), node.get("body")];
    if (!name) continue;
    const read = () => {
      readFields(file, body, name.text);
      return body?.type === "ordered_field_declaration_list" ? file.add("builtin", "function", [self]) : self;
    };
    variable(file, { node, name, kind: "field", exported: true }, read);
    // Before braces, the name of a variant is read as a type.
    const binding = file.scope.bindings.at(-1);
    if (binding && body?.type === "field_declaration_list") file.bind({ ...binding, role: "type" });
  }
}

const defineType = (kind: SymbolKind) =>
  item(kind, (file, node, declared) => {
    const header = () =>
      kind === "interface"
        ? {
            bases: file.visitAll(boundsOf(node), "type"),
          }
        : {};
    const typeParameters = [...typeParametersOf(node), { name: undefined }];
    // The nameless parameter gives every type a scope around its members.
    const binding = define(file, { ...declared, header, typeParameters }, (itself) => {
      const self = file.instance(itself);
      bindSelf(file, kind === "interface" ? file.add("generic", SELF, self) : self, file.scope.parent);
      if (kind === "interface") readItems(file, node.inside("body"));
      else if (kind === "enum") readVariants(file, node.get("body"), self);
      else readFields(file, node.get("body"));
    });
    // A tuple struct is also the function that builds it.
    if (node.get("body")?.type === "ordered_field_declaration_list") file.bind({ ...binding, role: "function" });
  });

/** The traits that let a type stand in for another, and the associated type that names it. */
const STAND_INS = new Map(Object.entries({ Deref: "Target", Iterator: "Item", IntoIterator: "Item" }));

function delegatesOf(file: Collector, trait: string): Ref[] | undefined {
  const associated = file.scope.bindings.find(({ name }) => name === STAND_INS.get(trait));
  return associated && [trait === "Deref" ? associated.value : file.add("builtin", "list", [associated.value])];
}

const readImpl: Statement = (file, node) =>
  withTypeParameters(file, typeParametersOf(node), (parameters) =>
    file.block(() => {
      const [type, trait] = [node.get("type"), node.get("trait")];
      const named = lastName(type?.get("trait") ?? type);
      const name = named?.type === "array_type" ? "list" : (named?.text ?? "");
      const [target, base] = [file.visit(type, "type"), file.visit(trait, "type")];
      // Without its arguments, or `From<T>` would make the type pass for a collection of `T`.
      const bases = trait && [trait.type === "generic_type" ? file.derive("trait", [base]) : base];
      const given = (type?.type === "reference_type" ? type.last : type)?.inside("type_arguments");
      const typeParameters = given?.filter((one) => one.type !== "lifetime").map(({ text }) => text);
      const traitName = lastName(trait)?.text ?? "";
      if (parameters?.includes(name)) file.provides.add(blanketKey(traitName));
      bindSelf(file, target);
      file.bind({ name: SELF, role: "function", value: file.add("class", target) });
      file.within({ kind: "extension", key: extensionKey(name), target, bases, typeParameters }, () => {
        const written = trait?.text.replace(/\w+::|\s+/g, "");
        implemented.set(file.scope, { owner: named?.text.replace(/\s+/g, "") ?? "", trait: written });
        readItems(file, node.inside("body"));
        file.scope.delegates = delegatesOf(file, traitName);
      });
    }),
  );

function inlinePath(file: Collector): string[] {
  const names = [];
  for (let scope = file.scope; scope.parent !== undefined; scope = file.scopeAt(scope.parent)) {
    if (scope.kind === "module") names.unshift(file.list.symbols[scope.symbol ?? -1]?.name ?? "");
  }
  return names;
}

const defineModule = item("module", (file, node, declared) => {
  const { name, body } = declared;
  if (body) {
    const read = (symbol: number) =>
      file.within({ kind: "module", symbol }, (id) => {
        readItems(file, body.children);
        return { symbol, value: file.add("definition", id) };
      });
    file.bind({ name: name.text, role: "type", ...file.declare(declared, read) });
    return;
  }
  const path = attributesOf.get(node)?.find(({ first }) => first?.first?.text === "path");
  const target = path?.first?.get("value")?.first?.text ?? name.text.replace(/^r#/, "");
  const relative = [...inlinePath(file), target].join("/");
  const value = file.imports(file.add("module", MOD + relative), name);
  file.bind({ name: name.text, role: "type", value });
  for (const place of placesOf(relative, file.path)) {
    share(file, MODULES_KEY, place, value);
    if (hasAttribute(node, "macro_use")) file.provides.add(macroUseKey(place));
  }
});

export const ITEMS: Record<string, Statement> = {
  "<root> declaration_list": (file, node) => void readItems(file, node.children),
  use_declaration: (file, node) => readUse(file, node.get("argument")),
  extern_crate_declaration(file, node) {
    const [name, alias] = [node.get("name"), node.get("alias")];
    if (name && alias) file.bind({ name: alias.text, role: "import", value: file.lookUp(name.text, "type", name) });
  },
  mod_item: defineModule,
  "function_item function_signature_item": defineFunction,
  "struct_item union_item": defineType("class"),
  enum_item: defineType("enum"),
  trait_item: defineType("interface"),
  impl_item: readImpl,
  "type_item associated_type": item("type", (file, node, declared) => {
    const aliased = () => file.either(file.visitAll([...node.getAll("type"), ...boundsOf(node)], "type"));
    const read = () => withTypeParameters(file, typeParametersOf(node), aliased);
    variable(file, { ...declared, qualifier: implemented.get(file.scope)?.owner }, read);
  }),
  "const_item static_item": item("variable", (file, node, declared) => {
    const read = () => typeOr(file, node.get("type"), node.get("value"));
    variable(file, { ...declared, qualifier: implemented.get(file.scope)?.owner }, read);
  }),
  macro_definition: item("function", (file, node, declared) =>
    file.within({ kind: "block", key: MACROS_KEY }, () =>
      define(
        file,
        {
          ...declared,
          body: node.children[1],
          binding: { name: macroName(declared.name), private: !hasAttribute(node, "macro_export") },
        },
        () => {
          for (const rule of node.allOfType("macro_rule")) readTokens(file, rule.get("right") ?? rule);
        },
      ),
    ),
  ),
};
