import fc from "fast-check";

/** The exported graph of functions that make `calls`, each `[caller id, callee id, confidence?]`. */
export function graphOf(calls) {
  const ids = [...new Set(calls.flatMap((call) => call.slice(0, 2)))].sort();
  const fileOf = (id) => id.slice(0, id.indexOf("#"));
  const node = (id, type, sourceFile, label) => ({ id, label, type, sourceFile, sourceLocation: "L1" });
  const nodes = [
    ...[...new Set(ids.map(fileOf))].map((file) => node(file, "file", file, file.split("/").at(-1))),
    ...ids.map((id) => node(id, "function", fileOf(id), id.slice(id.indexOf("#") + 1))),
  ];
  const edges = [
    ...ids.map((id) => ({ source: fileOf(id), target: id, relation: "contains", confidence: "EXTRACTED" })),
    ...calls.map(([source, target, confidence = "EXTRACTED"]) => ({ source, target, relation: "calls", confidence })),
  ];
  return { format: 1, nodes, edges };
}

const anyId = fc
  .tuple(fc.nat(4), fc.nat(9), fc.nat(20))
  .map(([folder, file, name]) => `d${folder}/f${file}.ts#s${name}`);

export const anyGraph = fc.array(fc.tuple(anyId, anyId), { minLength: 1, maxLength: 150, size: "max" }).map(graphOf);
