/** Helps a language to read its manifests. */
import { posix } from "node:path";
import { parse } from "smol-toml";
import type { ProjectFiles } from "../testing/testing.ts";

export const besides = (files: ProjectFiles, manifest: string): readonly string[] =>
  files.namesIn(posix.dirname(manifest));

/** A table of a TOML file. It is empty if the file has none there, or does not parse. */
export function tomlTable(text: string, ...keys: string[]): Record<string, unknown> {
  try {
    const table = keys.reduce<unknown>((outer, key) => Object(outer)[key], parse(text));
    return typeof table === "object" ? { ...table } : {};
  } catch {
    return {};
  }
}
