import { fullName } from "./names.ts";

export interface ToolList {
  /** Early 0.0.x builds print none. */
  version: string | undefined;
  names: string[];
}

const HEADER = /^Available tools \((?:(\d+); TraceDecay (\S+?)\)|run )/;
const GROUP = /^\[.+\]\s*$/;
const ROW = /^ {2}(\S.*?)(?: {2}|$)/;

/** Reads the output of `tool`. */
export function parseToolList(output: string): ToolList {
  const lines = output.split(/\r?\n/);
  const start = lines.findIndex((line) => HEADER.test(line));
  if (start < 0) throw new Error('it has no "Available tools" header');
  const [, count, version] = HEADER.exec(lines[start] ?? "") ?? [];
  const names: string[] = [];
  let inGroups = false;
  for (const line of lines.slice(start + 1)) {
    if (line.startsWith("Reserved flags:")) break;
    inGroups ||= GROUP.test(line);
    const listed = ROW.exec(line)?.[1];
    if (inGroups && listed) names.push(fullName(listed));
  }
  if (count !== undefined && Number(count) !== names.length) {
    throw new Error(`its header counts ${count} tools, but it lists ${names.length}`);
  }
  if (names.length === 0) throw new Error("it lists no tools");
  return { version, names };
}
