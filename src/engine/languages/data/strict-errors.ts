/** The scanners of data files accept anything. A manifest must also satisfy the parser that reads it for the linker. */
import { parse, TomlError } from "smol-toml";
import type { Problem } from "../../model/graph.ts";

export function strictError(path: string, text: string): Problem | undefined {
  try {
    if (path.endsWith(".toml")) parse(text);
    return undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { line: error.line, message: error.message.split("\n", 1)[0] as string };
  }
}
