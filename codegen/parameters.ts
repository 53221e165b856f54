import { providerSchema } from "../src/catalog/provider-schema.ts";
import { keywordsOf, typesOf, unionOf } from "../src/catalog/schema.ts";
import type { SchemaObject } from "../src/catalog/types.ts";

export interface Parameter {
  /** Such as `meta.cursor` or `aliases[].query`. */
  path: string;
  type: string;
  required: boolean;
  /** The default and the bounds, such as `default 10`. */
  limits: string[];
  description: string;
}

const LIMITS = ["default", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"];

/** Every parameter of a tool, each followed by the keys nested in it. */
export const listParameters = (schema: SchemaObject): Parameter[] => keysOf(providerSchema(schema), "");

function keysOf({ properties = {}, required = [] }: SchemaObject, prefix: string): Parameter[] {
  return Object.entries(properties).flatMap(([key, node]) => {
    const schema = keywordsOf(node);
    const path = prefix + key;
    const parameter = {
      path,
      type: typeText(schema),
      required: required.includes(key),
      limits: LIMITS.filter((limit) => limit in schema).map((limit) => `${limit} ${JSON.stringify(schema[limit])}`),
      description: schema.description ?? "",
    };
    return [parameter, ...keysOf(schema, `${path}.`), ...keysOf(keywordsOf(schema.items), `${path}[].`)];
  });
}

function typeText(schema: SchemaObject): string {
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  const alternatives = schema.type
    ? typesOf(schema).map((type) => (type === "array" ? arrayText(keywordsOf(schema.items)) : type))
    : unionOf(schema).map((branch) => typeText(keywordsOf(branch)));
  return [...new Set(alternatives)].join(" | ") || "any";
}

function arrayText(items: SchemaObject): string {
  const text = typeText(items);
  return text.includes(" | ") ? `(${text})[]` : `${text}[]`;
}
