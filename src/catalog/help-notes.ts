import { isRecord } from "../workspace/json.ts";
import type { SchemaObject } from "./types.ts";

const PASS_JSON = "(?:(?:,| —) pass JSON via --args)";
/** Bars or a single word, so that prose such as "one of: a, b or c" does not become one allowed value. */
const CHOICES = "one of: ([^()\\n]+ \\| [^()\\n]+|\\S+)";

/** For each type in the help's second column, the notes that can end its row and what they say. */
const NOTES: { type: string; pattern: string; shape: (detail: string) => SchemaObject }[] = [
  { type: "string", pattern: CHOICES, shape: choiceShape },
  { type: "string", pattern: "must be: (\\S+)", shape: (value) => ({ enum: [value] }) },
  { type: "object", pattern: "object with required keys: ([^\\s,]+(?:, [^\\s,]+)*)", shape: requiredKeysShape },
  { type: "object", pattern: `object${PASS_JSON}`, shape: () => ({}) },
  {
    type: "array",
    pattern: `array of (string|integer|number|boolean|array|object)s${PASS_JSON}?`,
    shape: (type) => ({ items: { type } }),
  },
];

/** The schema for one row of help. `example` is the parameter's value in the help's example, if it has one. */
export function parameterSchema(type: string, text: string, example: unknown): SchemaObject {
  const { description, shape } = splitNote(type, text);
  // `string` also stands for a value of no single type, which only the example can give away.
  const mistyped = type === "null" || (type === "string" && example !== undefined && typeof example !== "string");
  return {
    ...(!mistyped && { type }),
    ...(description && { description }),
    ...(!mistyped && shape),
    ...(showsStructure(example) && { examples: [example] }),
  };
}

function splitNote(type: string, text: string): { description: string; shape: SchemaObject } {
  for (const note of NOTES.filter((candidate) => candidate.type === type)) {
    // The greedy head takes the last opening bracket, since a description can hold a note-like remark of its own.
    const appended = new RegExp(`^([^]*) \\(${note.pattern}\\)$`).exec(text);
    const [, description, detail = ""] = appended ?? new RegExp(`^()${note.pattern}$`).exec(text) ?? [];
    if (description !== undefined) return { description: description.trim(), shape: note.shape(detail) };
  }
  return { description: text, shape: {} };
}

function choiceShape(detail: string): SchemaObject {
  return { enum: detail.split(" | ").map((choice) => /^"(.*)"$/.exec(choice)?.[1] ?? choice) };
}

function requiredKeysShape(detail: string): SchemaObject {
  const required = detail.split(", ");
  return { properties: Object.fromEntries(required.map((key) => [key, {}])), required };
}

/** Whether an example tells more than the row does: the keys of an object, or the length of an inner array. */
function showsStructure(example: unknown): boolean {
  if (isRecord(example)) return Object.keys(example).length > 0;
  return Array.isArray(example) && example.some((item) => Array.isArray(item) || showsStructure(item));
}
