/** The digests that identify the states of an edit. */
import { hash } from "node:crypto";
import { sortedJson } from "../../../workspace/json.ts";

export const hashOf = (text: string): string => hash("sha256", text);

export const digestOfText = (text: string): string => `sha256:${hashOf(text)}`;

/** The same for equal values, in whatever order their keys were written. */
export const digestOf = (value: unknown): string => digestOfText(sortedJson(value));
