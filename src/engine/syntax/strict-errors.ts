/** The scanners of data files accept anything. A manifest must also satisfy the parser that reads it for the linker. */
import { parse, TomlError } from "smol-toml";
import { LineMap } from "../base/line-map.ts";
import type { Problem } from "../model/graph.ts";
import { elementsIn, parseXml } from "./xml.ts";

function xmlError(text: string): Problem | undefined {
  const unclosed = elementsIn(parseXml(text)).findLast(({ isUnclosed }) => isUnclosed);
  return unclosed && { line: new LineMap(text).lineAt(unclosed.start), message: `<${unclosed.name}> is never closed` };
}

export function strictError(path: string, text: string): Problem | undefined {
  if (path.endsWith(".xml") || path.endsWith("proj")) return xmlError(text);
  try {
    if (path.endsWith(".toml")) parse(text);
    return undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { line: error.line, message: error.message.split("\n", 1)[0] as string };
  }
}
