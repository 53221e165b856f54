import { isRecord } from "../workspace/json.ts";
import { keywordsOf, mapValues, propertyOf, typesOf, unionOf } from "./schema.ts";
import type { JsonSchema, SchemaObject } from "./types.ts";

/** Fills in the insides of the parameters that help text declares. No parameter is added, and no object is closed. */
export function withHiddenShapes(declared: SchemaObject, known: SchemaObject): SchemaObject {
  if (!declared.properties) return declared;
  const properties = mapValues(declared.properties, (schema, key) => {
    const shape = propertyOf(known, key);
    return shape === undefined ? schema : fillParameter(keywordsOf(schema), keywordsOf(shape));
  });
  return { ...declared, properties };
}

function fillParameter(declared: SchemaObject, known: SchemaObject): SchemaObject {
  const described = known.description && !declared.description ? { description: known.description } : {};
  // Help prints `string` for whatever has no single type.
  if (declared.type === "string" && !declared.enum && !known.type) {
    const { type, ...rest } = declared;
    const branches = unionOf(known).map(loosened);
    return { ...rest, ...described, ...(branches.length > 0 && { anyOf: [...branches, { type }] }) };
  }
  return { ...fill(declared, known), ...described };
}

function fill(declared: SchemaObject, known: SchemaObject): SchemaObject {
  if (!declared.type) return { ...loosened(known), ...declared };
  if (!typesOf(known).some((type) => type === declared.type)) return declared;
  const { examples: _superseded, ...rest } = declared;
  if (known.properties) {
    const inside = mapValues(known.properties, (shape, key) =>
      fill(keywordsOf(propertyOf(declared, key)), keywordsOf(shape)),
    );
    return { ...rest, properties: { ...declared.properties, ...inside } };
  }
  if (isRecord(known.items)) {
    const items = fill(keywordsOf(declared.items), known.items);
    return { ...(items.properties ? rest : declared), items };
  }
  return declared.type === "boolean" && "const" in known ? { ...declared, const: known.const } : declared;
}

/** A known shape without the limits that another build may not share: required keys, bounds and closed objects. */
function loosened(node: JsonSchema): SchemaObject {
  const shape = keywordsOf(node);
  const kept = ["type", "description", "enum", "const"].filter((keyword) => keyword in shape);
  return {
    ...Object.fromEntries(kept.map((keyword) => [keyword, shape[keyword]])),
    ...(shape.properties && { properties: mapValues(shape.properties, loosened) }),
    ...(shape.items && { items: loosened(shape.items) }),
    ...(unionOf(shape).length > 0 && { anyOf: unionOf(shape).map(loosened) }),
  };
}
