/**
 *     @Getter class Van { private Engine engine; }      // van.getEngine().idle()
 *
 * The methods that Lombok generates. They have no source, so a call of one goes to the field that it is made from.
 */

import type { Collector } from "../../resolve/extract/collector.ts";
import { type Binding, FOREIGN, type Ref } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { annotationsOf } from "../jvm/annotations.ts";
import { capitalised } from "../jvm/properties.ts";

function method(file: Collector, name: string, count: number, result: Ref, field?: Binding): void {
  const [value, arity] = [file.add("builtin", "function", [result]), { least: count, most: count }];
  // Lombok leaves out what the class declares itself.
  file.bind({ name, role: "function", value, arity, symbol: field?.symbol, weak: true });
}

/** Runs in the scope of the class `node`, after its body is read. */
export function addLombokMembers(file: Collector, node: Syntax, itself: Ref): void {
  if (!file.root.children.some((child) => child.type === "import_declaration" && child.text.includes("lombok.")))
    return;
  const [ofClass, self] = [annotationsOf(node), file.instance(itself)];
  const members = node.inside("body").flatMap((one) => (one.type === "enum_body_declarations" ? one.children : one));
  const fields: Binding[] = [];
  for (const declaration of members.filter(({ type }) => type === "field_declaration")) {
    const isStatic = declaration.hasModifier("static");
    const has = (own: string, ...others: string[]) =>
      annotationsOf(declaration).includes(own) || (!isStatic && [own, ...others].some((one) => ofClass.includes(one)));
    for (const name of declaration.getAll("declarator").map((one) => one.get("name")?.text ?? "")) {
      const field = file.scope.bindings.find((binding) => binding.name === name && binding.role === "value");
      if (!field) continue;
      const isFlag = declaration.get("type")?.type === "boolean_type";
      const stem = capitalised(isFlag ? name.replace(/^is(?=\p{Lu})/u, "") : name);
      if (has("Getter", "Data", "Value")) method(file, `${isFlag ? "is" : "get"}${stem}`, 0, field.value, field);
      if (has("Setter", "Data")) method(file, `set${stem}`, 1, has("Accessors") ? self : FOREIGN, field);
      if (has("With")) method(file, `with${stem}`, 1, self, field);
      if (!isStatic) fields.push(field);
    }
  }
  if (!ofClass.includes("Builder") && !ofClass.includes("SuperBuilder")) return;
  const builder = file.within({ kind: "type" }, (id) => {
    const chained = file.instance(file.add("definition", id));
    for (const field of fields) method(file, field.name, 1, chained, field);
    method(file, "build", 0, self);
    return chained;
  });
  for (const name of ["builder", "toBuilder"]) method(file, name, 0, builder);
}
