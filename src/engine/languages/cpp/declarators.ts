import type { Collector } from "../../resolve/extract/collector.ts";
import { bindParameters } from "../../resolve/extract/declarations.ts";
import { type Binding, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { constIn, qualify } from "./qualifiers.ts";

export interface Declarator {
  /** The classes or namespaces written before the name. */
  path: Syntax[];
  name?: Syntax;
  /** The part with the parameters, if a function is declared. */
  signature?: Syntax;
  value?: Syntax;
  isArray?: boolean;
  /** The `*`, `&` and `&&` before the name. For a function they belong to its result. */
  marks: string;
}

export const withoutArguments = (node: Syntax): Syntax =>
  node.type.startsWith("template_") ? (node.get("name") ?? node) : node;

/** Peels a declarator down to the name that it declares. */
export function unwrap(outermost: Syntax | undefined): Declarator {
  const found: Declarator = { path: [], marks: "" };
  for (let node = outermost; node; ) {
    const { type } = node;
    if (type === "qualified_identifier") {
      found.path.push(...node.getAll("scope"));
      node = node.get("name");
    } else if (type.endsWith("_declarator") && type !== "structured_binding_declarator") {
      if (type === "init_declarator") found.value = node.get("value");
      if (type === "array_declarator") found.isArray = true;
      if (type === "function_declarator") found.signature = node;
      // What is inside parentheses and a pointer is a pointer to a function.
      if (/pointer|reference/.test(type))
        Object.assign(found, { marks: found.marks + (node.tokens[0] ?? ""), signature: undefined });
      node =
        node.get("declarator") ?? (/reference|parenthesized|variadic|attributed/.test(type) ? node.first : undefined);
    } else {
      if (type === "operator_cast") found.signature = node.get("declarator");
      return { ...found, name: withoutArguments(node) };
    }
  }
  return found;
}

/** Binds the parameters in a signature. */
export function readParameters(file: Collector, signature: Syntax | undefined): Binding["arity"] {
  const list = signature?.get("parameters");
  const parameters = (list?.text === "(void)" ? [] : (list?.children ?? [])).map((node) => {
    const declarator = unwrap(node.get("declarator"));
    const { name } = declarator;
    file.visit(node.get("default_value"));
    const type = typeOf(file, file.visit(node.get("type"), "type"), node, declarator);
    return { name, type, optional: node.type.startsWith("optional"), variadic: node.type.startsWith("variadic") };
  });
  const rest = list?.has("...") ? [{ name: undefined, type: UNKNOWN, variadic: true }] : [];
  return bindParameters(file, [...parameters, ...rest]);
}

/** The type of what `declarator` declares, given the type and the `const` that `declaration` writes before it. */
export function typeOf(file: Collector, type: Ref, declaration: Syntax, { marks, isArray }: Declarator): Ref {
  const item = qualify(file, type, constIn(declaration) + marks);
  return isArray ? file.add("builtin", "list", [item]) : item;
}
