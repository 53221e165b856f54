import { Ajv, type Options, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { isRecord } from "../workspace/json.ts";
import { explainErrors } from "./explain-errors.ts";
import { withoutAbsentKeys } from "./nulls.ts";
import { keywordsOf, propertyOf } from "./schema.ts";
import type { Arguments, SchemaObject } from "./types.ts";

/** Arguments that the schema refuses. The message says how to correct them. */
export class InvalidArguments extends Error {
  override readonly name = "InvalidArguments";
}

/** Patterns are written for Rust. One that JavaScript cannot compile is left to the tool to enforce. */
function tolerantPattern(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return /(?:)/;
  }
}

const OPTIONS: Options = {
  strict: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  ownProperties: true,
  allErrors: true,
  verbose: true,
  logger: false,
  code: { optimize: false, regExp: Object.assign(tolerantPattern, { code: "tolerantPattern" }) },
};

const validators = new WeakMap<SchemaObject, ValidateFunction>();

/** Compiles on first use. Throws if the schema itself is faulty. */
export function validatorFor(schema: SchemaObject): ValidateFunction {
  const validator = validators.get(schema) ?? compile(schema);
  validators.set(schema, validator);
  return validator;
}

function compile(schema: SchemaObject): ValidateFunction {
  try {
    return new Ajv2020(OPTIONS).compile(schema);
  } catch {
    // Draft 7 writes a tuple as a list under `items`, which the later dialect refuses.
    return new Ajv(OPTIONS).compile(schema);
  }
}

/** Returns the arguments to send: `raw` without its absent keys. Nothing is coerced and no default is filled in. */
export function checkArguments(schema: SchemaObject, raw: unknown): Arguments {
  const validate = validatorFor(schema);
  const given = withoutAbsentKeys(schema, raw ?? {});
  if (!isRecord(given)) throw new InvalidArguments("Invalid arguments: give one JSON object of named arguments.");
  // A rule of the form "if dry_run is false" also fires when the key is missing, even where that means a preview.
  const previews = keywordsOf(propertyOf(schema, "dry_run")).default === true;
  if (validate(previews ? { dry_run: true, ...given } : given)) return given;
  throw new InvalidArguments(`Invalid arguments: ${explainErrors(validate.errors ?? [])}`);
}
