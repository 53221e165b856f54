import { isRecord } from "../workspace/json.ts";
import {
  applicableShapes,
  keywordsOf,
  listedUnder,
  mapValues,
  propertyOf,
  resolveReference,
  typesOf,
  unionOf,
} from "./schema.ts";
import type { SchemaObject } from "./types.ts";

/** Keywords that every provider takes as they are. */
const PLAIN_KEYWORDS = [
  ...["type", "description", "default", "enum", "required"],
  ...["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"],
];
const MOST_REPEATS = 2;
const MOST_INLINED = 200;

interface Walk {
  root: SchemaObject;
  /** Every part and branch that describes the current value, any of which can require a key. */
  shapes: SchemaObject[];
  /** The references that led to this node. */
  trail: string[];
  /** Shared by the whole walk, since definitions that use each other grow exponentially when inlined. */
  budget: { inlined: number };
}

/**
 * The schema to declare to a model: an object root, no `$ref`, `const`, `oneOf`, `allOf` or nullable union.
 * It admits all that `checkArguments` returns for the original, except that a key of a root union keeps its declared
 * type in every branch. Throws if a reference leads nowhere.
 */
export function providerSchema(schema: SchemaObject): SchemaObject {
  const shapes = applicableShapes(schema, [schema]);
  const simple = simplify(schema, { root: schema, shapes, trail: [], budget: { inlined: 0 } });
  const { description, properties = {}, required = [], additionalProperties } = flattenUnion(simple);
  return defined({
    type: "object",
    description,
    properties,
    required: required.length > 0 ? required : undefined,
    additionalProperties,
  });
}

/** Steps into the schema of a nested value. `pick` finds that value's schema in each shape of the outer one. */
function simplifyInner(schema: SchemaObject, walk: Walk, pick: (shape: SchemaObject) => unknown): SchemaObject {
  return simplify(pick(schema), { ...walk, shapes: applicableShapes(walk.root, walk.shapes.map(pick)) });
}

function simplify(node: unknown, walk: Walk): SchemaObject {
  const schema = keywordsOf(node);
  const parts = [
    ...(typeof schema.$ref === "string" ? [inline(schema.$ref, walk)] : []),
    ...listedUnder(schema, "allOf").map((part) => simplify(part, walk)),
    simplifyUnion(unionOf(schema).map((branch) => simplify(branch, walk))),
    ownKeywords(schema, walk),
  ];
  const merged = parts.reduce(intersect, {});
  // OpenAI refuses an array with no `items`.
  return typesOf(merged).includes("array") ? { ...merged, items: merged.items ?? {} } : merged;
}

function inline(reference: string, walk: Walk): SchemaObject {
  const target = keywordsOf(resolveReference(walk.root, reference));
  const repeats = walk.trail.filter((seen) => seen === reference).length;
  if (repeats < MOST_REPEATS && walk.budget.inlined++ < MOST_INLINED) {
    return simplify(target, { ...walk, trail: [...walk.trail, reference] });
  }
  return simplify({ type: target.type }, walk);
}

function ownKeywords(schema: SchemaObject, walk: Walk): SchemaObject {
  const own: SchemaObject = Object.fromEntries(
    PLAIN_KEYWORDS.map((keyword) => [keyword, schema[keyword] ?? undefined]),
  );
  if ("const" in schema) own.enum = [schema.const];
  if (own.enum?.every((value) => typeof value === "string")) own.type ??= "string";
  if (schema.properties) {
    own.properties = mapValues(schema.properties, (_property, key) => {
      const simple = simplifyInner(schema, walk, (shape) => propertyOf(shape, key));
      return walk.shapes.some((shape) => shape.required?.includes(key)) ? simple : notNull(simple);
    });
  }
  if (isRecord(schema.items) && !schema.prefixItems) own.items = simplifyInner(schema, walk, (shape) => shape.items);
  const extra = schema.patternProperties ? undefined : schema.additionalProperties;
  own.additionalProperties = isRecord(extra)
    ? simplifyInner(schema, walk, (shape) => shape.additionalProperties)
    : extra;
  if (typeof schema.pattern === "string") own.description = join(own.description, `Pattern: ${schema.pattern}`);
  const [example] = listedUnder(schema, "examples");
  if (example !== undefined) own.description = join(own.description, `Example: ${JSON.stringify(example)}`);
  return defined(own);
}

/** Where two parts set the same keyword, either one alone is no stricter than both. */
function intersect(first: SchemaObject, second: SchemaObject): SchemaObject {
  const merged = { ...first, ...second };
  if (first.properties && second.properties) {
    const shared = mapValues(second.properties, (property, key) =>
      intersect(keywordsOf(propertyOf(first, key)), keywordsOf(property)),
    );
    merged.properties = { ...first.properties, ...shared };
  }
  if (first.required && second.required) merged.required = unique([...first.required, ...second.required]);
  return merged;
}

function simplifyUnion(given: SchemaObject[]): SchemaObject {
  const branches = unique(
    given.flatMap((branch) => (Object.keys(branch).join() === "anyOf" ? branchesOf(branch) : [branch])),
  );
  const values = branches.filter((branch) => branch.type !== "null");
  const [only, ...others] = values;
  if (!only) return branches[0] ?? {};
  const union = others.length === 0 ? only : (mergeEnums(values) ?? { anyOf: values });
  return values.length < branches.length ? orNull(union) : union;
}

function mergeEnums(branches: SchemaObject[]): SchemaObject | undefined {
  if (!branches.every((branch) => branch.enum && branch.type === branches[0]?.type)) return undefined;
  const notes = branches.flatMap((branch) =>
    branch.description ? `${branch.enum?.join(", ")}: ${branch.description}` : [],
  );
  const values = unique(branches.flatMap((branch) => branch.enum ?? []));
  return defined({ type: branches[0]?.type, enum: values, description: join(...notes) });
}

function orNull(schema: SchemaObject): SchemaObject {
  return defined({
    ...schema,
    type: schema.type && unique([...typesOf(schema), "null"]),
    enum: schema.enum && unique([...schema.enum, null]),
    anyOf: schema.anyOf && branchesOf(schema).map(orNull),
  });
}

/** An optional key needs no null, which is read as absent. */
function notNull(schema: SchemaObject): SchemaObject {
  const types = typesOf(schema).filter((type) => type !== "null");
  const values = schema.enum?.filter((value) => value !== null);
  return defined({
    ...schema,
    type: types.length > 1 ? types : types[0],
    enum: values?.length ? values : undefined,
    anyOf: schema.anyOf && branchesOf(schema).map(notNull),
  });
}

/** Providers drop or refuse a union at the root, so its branches become one object and its rule becomes words. */
function flattenUnion(schema: SchemaObject): SchemaObject {
  const branches = branchesOf(schema).map(flattenUnion);
  if (branches.length === 0) return schema;
  const shared = (branches[0]?.required ?? []).filter((key) =>
    branches.every(({ required }) => required?.includes(key)),
  );
  const choices = branches.map(({ required = [] }) => required.filter((key) => !shared.includes(key)));
  const rule = choices.every((keys) => keys.length > 0)
    ? `Give one of: ${unique(choices.map((keys) => keys.join(" + "))).join("; ")}.`
    : undefined;
  const keys = unique(branches.flatMap((branch) => Object.keys(branch.properties ?? {})));
  const properties = Object.fromEntries(
    keys.map((key) => [
      key,
      simplifyUnion(branches.flatMap((branch) => propertyOf(branch, key) ?? []).map(keywordsOf)),
    ]),
  );
  const flat = intersect({ properties, required: shared }, schema);
  // Anthropic's adapter also drops the root's description, so each key concerned repeats the rule.
  const explained = mapValues(mapValues(flat.properties ?? {}, keywordsOf), (property, key) =>
    choices.flat().includes(key) ? defined({ ...property, description: join(property.description, rule) }) : property,
  );
  return { ...flat, properties: explained, description: join(schema.description, rule) };
}

const branchesOf = (schema: SchemaObject): SchemaObject[] => listedUnder(schema, "anyOf").map(keywordsOf);
const join = (...sentences: (string | undefined)[]) => sentences.filter(Boolean).join(" ") || undefined;
const unique = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];
const defined = (schema: SchemaObject): SchemaObject =>
  Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
