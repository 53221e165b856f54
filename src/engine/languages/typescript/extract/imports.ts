/** `import oven, { warm as heat } from "./oven"`, and `export { warm } from "./oven"`. */
import type {
  ExportNamedDeclaration,
  ImportDeclaration,
  ModuleExportName,
  Node,
  TSImportEqualsDeclaration,
} from "oxc-parser";
import type { Import } from "../facts.ts";
import type { Ref } from "../terms.ts";
import { readName } from "./annotations.ts";
import { ANY_MEANING } from "./hoisting.ts";
import type { NodePlace } from "./place.ts";

const nameOf = (node: ModuleExportName): string => (node.type === "Literal" ? node.value : node.name);

export function forward(name: ModuleExportName, target: Ref, { file }: NodePlace): Ref {
  const ref = file.add({ kind: "forward", name: nameOf(name), target });
  file.occurs(name, ref);
  return ref;
}

function importedNames(names: ModuleExportName[], { file }: NodePlace): Import["names"] {
  return names.map((name) => ({ name: nameOf(name), line: file.list.lines.lineAt(name.start) }));
}

function exportOf(module: Ref, name: ModuleExportName, { file }: NodePlace): Ref {
  const ref = file.share({ kind: "qualified", name: nameOf(name), container: module });
  file.occurs(name, ref);
  return ref;
}

export function readImport({ source, specifiers }: ImportDeclaration, at: NodePlace): void {
  const { file } = at;
  const names = specifiers.flatMap((specifier): ModuleExportName[] => {
    if (specifier.type === "ImportNamespaceSpecifier") return [];
    return [
      specifier.type === "ImportSpecifier"
        ? specifier.imported
        : { ...specifier.local, name: "default", typeAnnotation: null },
    ];
  });
  const module = file.import(source.value, source, importedNames(names, at));
  for (const specifier of specifiers) {
    let target = module;
    if (specifier.type === "ImportSpecifier") target = exportOf(module, specifier.imported, at);
    else if (specifier.type === "ImportDefaultSpecifier")
      target = file.share({ kind: "qualified", name: "default", container: module });
    at.scope.define(specifier.local, ANY_MEANING, file.add({ kind: "forward", name: specifier.local.name, target }));
  }
}

export function readImportEquals({ id, moduleReference: from }: TSImportEqualsDeclaration, at: NodePlace): void {
  const { file } = at;
  const target =
    from.type === "TSExternalModuleReference"
      ? file.share({ kind: "required", module: file.import(from.expression.value, from) })
      : readName(from, ANY_MEANING, "references", at);
  at.scope.define(id, ANY_MEANING, file.add({ kind: "forward", name: id.name, target }));
}

export function readExportList({ source, specifiers }: ExportNamedDeclaration, at: NodePlace): Ref[] {
  const { file } = at;
  const names = specifiers.map(({ local }) => local);
  const module = source ? file.import(source.value, source, importedNames(names, at)) : undefined;
  return specifiers.map(({ local, exported }) =>
    forward(exported, module === undefined ? readExported(local, at) : exportOf(module, local, at), at),
  );
}

/** An exported name keeps all its meanings, and exporting it is no use of it. */
export function readExported(node: Node, at: NodePlace): Ref {
  if (node.type !== "Identifier") return at.file.read.expression(node, at);
  const ref = at.scope.resolve(node.name, ANY_MEANING);
  at.file.occurs(node, ref);
  return ref;
}
