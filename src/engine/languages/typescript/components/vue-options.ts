/** `export default { data() {}, methods: {} }`: Vue gathers these into one object, which is `this` and the template's scope. */

import type { Node } from "oxc-parser";
import { VALUE } from "../extract/hoisting.ts";
import { propertiesOf, unwrap } from "../extract/syntax.ts";
import type { LentObject } from "../extract/writer.ts";
import { type Ref, UNKNOWN } from "../terms.ts";
import type { Component } from "./component.ts";

/** The options whose members become the component's own. */
const MERGED = ["methods", "computed", "filters"];
/** The options that are functions, and whose results do. */
const RETURNED = ["data", "setup"];

export interface VueOptions {
  /** The type of `this`. */
  self: Ref;
  /** The object of `components: { Oven }`, and the names in it. */
  components: Ref;
  componentNames: Set<string>;
}

/** Reads the scripts, with `this` made known to the options. */
export function readWithOptions(component: Component): VueOptions {
  const { file, body } = component;
  const parts: Ref[] = [];
  const self = file.add({ kind: "intersection", parts });
  const lend = (node: Node | undefined) => {
    const object: LentObject = { self: { value: self }, shape: UNKNOWN };
    if (node) file.lentObjects.set(node, object);
    return object;
  };
  const exported = body.find((node) => node.type === "ExportDefaultDeclaration")?.declaration;
  const written = exported && optionsIn(exported);
  const options = lend(written);
  const merged = MERGED.map((name) => lend(propertiesOf(written).get(name)));
  lend(propertiesOf(written).get("watch"));
  component.readScripts();

  const option = (name: string) => file.share({ kind: "member", name, receiver: options.shape });
  parts.push(...merged.map(({ shape }) => shape));
  parts.push(...RETURNED.map((name) => file.share({ kind: "returnOf", operand: option(name) })));
  if (exported?.type === "ClassDeclaration" && exported.id) {
    parts.push(
      file.share({ kind: "instance", maker: component.at.scope.resolve(exported.id.name, VALUE), typeArguments: [] }),
    );
  }
  const componentNames = new Set(propertiesOf(propertiesOf(written).get("components")).keys());
  return { self, components: option("components"), componentNames };
}

/** The object, also inside `defineComponent(...)` or `Vue.extend(...)`. */
function optionsIn(value: Node): Node | undefined {
  const node = unwrap(value);
  return node.type === "CallExpression" ? node.arguments[0] : node;
}
