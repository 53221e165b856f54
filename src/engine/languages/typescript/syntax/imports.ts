// import oven, { bake as roast } from "./oven";
// export * from "./trays";
import type { Node } from "oxc-parser";
import type { ImportSyntax } from "../../../model/syntax.ts";
import { keyName, stringIn } from "../extract/syntax.ts";
import { spanOf } from "./nodes.ts";

type Names = ImportSyntax["names"];

const nameOf = (node: Node): string => keyName(node, false) ?? "";
const named = (name: Node, local: Node) => ({ name: nameOf(name), local: nameOf(local), at: name.start });
const whole = (local: Node, name = "*") => ({ name, local: nameOf(local), at: local.start });

/** Nothing for a node that names no module, such as `export { a }`. */
export function importOf(node: Node): ImportSyntax | undefined {
  const made = (source: Node | null | undefined, names: Names, runsAtLoad: boolean, isForwarded?: boolean) => {
    const from = stringIn(source ?? undefined);
    return from === undefined ? undefined : { ...spanOf(node), from, names, runsAtLoad, isForwarded };
  };
  switch (node.type) {
    case "ImportDeclaration": {
      const names = node.specifiers.map((one) =>
        one.type === "ImportSpecifier"
          ? named(one.imported, one.local)
          : whole(one.local, one.type === "ImportDefaultSpecifier" ? "default" : "*"),
      );
      return made(node.source, names, node.importKind !== "type");
    }
    case "ExportNamedDeclaration": {
      if (!node.source) return undefined;
      const names = node.specifiers.map(({ local, exported }) => named(local, exported));
      const found = made(node.source, names, node.exportKind !== "type", true);
      const isOfTypes = names.length > 0 && node.specifiers.every(({ exportKind }) => exportKind === "type");
      return found && isOfTypes ? { ...found, isErasable: true } : found;
    }
    case "ExportAllDeclaration": {
      const name = node.exported ? whole(node.exported) : { name: "*", local: "*", at: node.source.start };
      return made(node.source, [name], node.exportKind !== "type", true);
    }
    case "TSImportEqualsDeclaration": {
      const { moduleReference: module, id, importKind } = node;
      if (module.type !== "TSExternalModuleReference") return undefined;
      return made(module.expression, [whole(id)], importKind !== "type");
    }
    case "ImportExpression":
    case "TSImportType":
      return made(node.source, [], false);
    default:
      return undefined;
  }
}

/** What the pattern of `const pattern = require("./oven")` takes from the module. */
export function namesBoundBy(pattern: Node): Names {
  if (pattern.type !== "ObjectPattern") return pattern.type === "Identifier" ? [whole(pattern)] : [];
  return pattern.properties.map((property) => {
    if (property.type !== "Property") return whole(property.argument);
    const { key, value } = property;
    return named(key, value.type === "AssignmentPattern" ? value.left : value);
  });
}
