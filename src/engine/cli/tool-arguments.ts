import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { meantKey, withMeantKeys } from "../../catalog/guessed-names.ts";
import { shortName } from "../../catalog/names.ts";
import { keywordsOf, propertyOf, typesOf } from "../../catalog/schema.ts";
import type { Arguments, CatalogEntry, SchemaObject } from "../../catalog/types.ts";
import { isRecord } from "../../workspace/json.ts";
import { messageOf } from "../base/message-of.ts";
import { decode } from "../index/scan/read-file.ts";
import { type CommandLine, invalidArguments, takeValues } from "./command-line.ts";

/** Takes a tool's arguments from `--args`, or from `--key value` flags typed by its schema. */
export async function takeArguments(line: CommandLine, spec: CatalogEntry): Promise<Arguments> {
  const [source, ...more] = takeValues(line, "args");
  const flags = line.flags.splice(0);
  if (source === undefined) return argumentsOfFlags(flags, spec);
  const other = more.length > 0 ? "args" : flags[0]?.name;
  if (other)
    throw invalidArguments(`--args cannot be mixed with \`--${other}\`. Put every argument in one JSON object.`);
  const args = parseJson("args", await readArgs(source));
  if (!isRecord(args)) throw invalidArguments(`--args must be a JSON object, such as {"name": "value"}.`);
  return args;
}

async function readArgs(source: string): Promise<string> {
  if (source === "-") return decode(await buffer(process.stdin));
  const isInline = /^\s*([[{"]|$)/.test(source);
  return isInline ? source : readText("args", source.replace(/^@/, ""));
}

function argumentsOfFlags(flags: CommandLine["flags"], spec: CatalogEntry): Arguments {
  const { name: tool, parameters } = spec;
  const args = new Map<string, unknown>();
  for (const { name, value } of flags) {
    const key = name.replaceAll("-", "_");
    const schema = propertyOf(parameters, meantKey(spec, key) ?? key);
    if (!schema) {
      throw invalidArguments(
        `unknown parameter \`--${name}\` for \`${shortName(tool)}\`. Add --help to list its parameters.`,
      );
    }
    const typed = typedValue(name, value, keywordsOf(schema));
    const earlier = args.get(key);
    args.set(key, Array.isArray(earlier) ? earlier.concat(typed) : typed);
  }
  const meant = withMeantKeys(spec, Object.fromEntries(args));
  const missing = parameters.required?.find((key) => !Object.hasOwn(meant, key));
  if (missing) {
    throw invalidArguments(
      `missing required parameter \`--${missing.replaceAll("_", "-")}\` for \`${shortName(tool)}\`.`,
    );
  }
  return meant;
}

function typedValue(flag: string, given: string | undefined, schema: SchemaObject): unknown {
  const type = typesOf(schema).find((name) => name !== "null") ?? "string";
  if (given === undefined && type === "boolean") return true;
  if (given === undefined)
    throw invalidArguments(`--${flag} needs a value. Write --${flag}=VALUE if it begins with "--".`);
  const text = given.startsWith("@") ? readText(flag, given.slice(1)) : given;
  if (type === "string") return text;
  // A repeated flag adds one item each time.
  if (type === "array" && !isJsonArray(text)) return [typedValue(flag, given, keywordsOf(schema.items))];
  try {
    return JSON.parse(text);
  } catch {
    throw invalidArguments(`--${flag} expects a JSON ${type}, got \`${text}\`.`);
  }
}

/** `[id].ts` is a file's name. */
const isJsonArray = (text: string) => /^\s*\[\s*["[\]{\d]/.test(text);

function parseJson(flag: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalidArguments(`--${flag}: invalid JSON: ${messageOf(error)}`);
  }
}

function readText(flag: string, path: string): string {
  try {
    return decode(readFileSync(path));
  } catch (error) {
    throw invalidArguments(
      `--${flag}: cannot read the file ${path} (${messageOf(error)}). Literal text can go in --args '{...}'.`,
    );
  }
}
