import type { ErrorObject } from "ajv";
import { keywordsOf, unionOf } from "./schema.ts";
import type { SchemaObject } from "./types.ts";

const MOST_PROBLEMS = 6;
const LONGEST_ECHO = 60;

/** Turns Ajv's errors into a few sentences, each naming a key and what it should hold. */
export function explainErrors(errors: ErrorObject[]): string {
  // Ajv lists the errors of a union's branches before the union's own, so a bounded head is enough to work from.
  const head = errors.slice(0, 200);
  const unions = head.filter(({ keyword }) => keyword === "oneOf" || keyword === "anyOf");
  const sentences = head
    .filter((error) => error.keyword !== "if" && !unions.some((union) => speaksFor(union, error)))
    .map((error) => `${explain(error, head)}.`);
  const distinct = [...new Set(sentences)];
  const more = distinct.length > MOST_PROBLEMS ? ["More problems follow these."] : [];
  return [...distinct.slice(0, MOST_PROBLEMS), ...more].join(" ");
}

const speaksFor = (union: ErrorObject, error: ErrorObject): boolean =>
  error.instancePath === union.instancePath && error.schemaPath.startsWith(`${union.schemaPath}/`);

function explain(error: ErrorObject, all: ErrorObject[]): string {
  const { keyword, params, data } = error;
  const schema = keywordsOf(error.parentSchema);
  const subject = error.instancePath ? nameOf(error) : "The arguments";
  switch (keyword) {
    case "required":
      return `${nameOf(error, params.missingProperty)} is required${conditionOf(error, all)}`;
    case "additionalProperties": {
      const keys = Object.keys(schema.properties ?? {}).join(", ");
      return `${nameOf(error, params.additionalProperty)} is not a known key (${keys ? `valid keys: ${keys}` : "none is taken"})`;
    }
    case "type":
      return `${subject} must be of type ${[params.type].flat().join(" or ")}, not ${echo(data)}`;
    case "enum":
    case "const":
      return `${subject} must be ${expected(schema)}, not ${echo(data)}`;
    case "oneOf":
    case "anyOf":
      return explainUnion(subject, error, all);
    case "not":
      return `${subject} must not be ${expected(keywordsOf(schema.not))}${conditionOf(error, all)}`;
    default:
      return `${subject} ${error.message}`;
  }
}

function explainUnion(subject: string, union: ErrorObject, all: ErrorObject[]): string {
  const branches = unionOf(keywordsOf(union.parentSchema)).map((branch) => expected(keywordsOf(branch)));
  const bounds = all.filter((error) => speaksFor(union, error) && /^(m[ai][xn]|pattern)/.test(error.keyword));
  const choice = union.keyword === "oneOf" ? "exactly one" : "one";
  return [`${subject} must be ${choice} of: ${branches.join("; ")}`, ...bounds.map(({ message }) => message)].join(
    ", and ",
  );
}

function expected(schema: SchemaObject): string {
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" or ");
  if (schema.required?.length) return `an object with ${schema.required.join(" and ")}`;
  if (typeof schema.$ref === "string") return `a ${schema.$ref.split("/").at(-1)}`;
  return [schema.type ?? (unionOf(schema).map(keywordsOf).map(expected).join("; ") || "any value")].flat().join(" or ");
}

/** For an error under `then` or `else`, the words that say when the rule holds. */
function conditionOf(error: ErrorObject, all: ErrorObject[]): string {
  const rule = all.find(
    ({ keyword, schemaPath, params }) =>
      keyword === "if" && error.schemaPath.startsWith(`${schemaPath.slice(0, -"if".length)}${params.failingKeyword}/`),
  );
  const tests = Object.entries(keywordsOf(rule?.schema).properties ?? {}).map(
    ([key, schema]) => `\`${key}\` is ${expected(keywordsOf(schema))}`,
  );
  if (tests.length === 0) return "";
  return ` ${rule?.params.failingKeyword === "then" ? "when" : "unless"} ${tests.join(" and ")}`;
}

function nameOf({ instancePath }: ErrorObject, key?: string): string {
  const steps = instancePath.split("/").map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return `\`${cut([...steps.slice(1), ...(key === undefined ? [] : [key])].join("."))}\``;
}

const echo = (value: unknown): string => cut(JSON.stringify(value) ?? String(value));
const cut = (text: string): string =>
  text.length > LONGEST_ECHO ? `${text.slice(0, LONGEST_ECHO).toWellFormed()}…` : text;
