/** One line of a stack trace, in the form of any runtime. */
import { firstMatch, type PrintedPlace, placeOf } from "./failure.ts";

/** One call in a stack trace, or a place that a message names. */
export interface Frame extends PrintedPlace {
  /** The bare name of the function. */
  name?: string;
}

const AT = String.raw`:(?<line>\d+)(?::(?<column>\d+))?`;
const INNERMOST_FIRST = [
  // JVM, whose frames may begin with a class loader and a module
  String.raw`^at (?:[\w.@-]*/)*(?<owner>[^\s(]+(?: [^(]*)?)\((?<path>[\w$-]+\.(?:java|kt|scala|groovy)):(?<line>\d+)\)`,
  String.raw`^at (?<name>[^(]+).* in (?<path>.+):line (?<line>\d+)`, // .NET
  String.raw`^at (?:async |new )?(?<name>[^(]*?) \((?<path>.+?)${AT}\)(?: \{|,)?$`, // Node, with a function
  String.raw`^at (?:async )?(?<path>.+?)${AT}(?: \{)?$`, // Node and Rust
  String.raw`^(?<name>[^(]*?) \((?<path>(?:file:|/|\w:\\).+?)${AT}\)$`, // node:test in TAP
  String.raw`^❯ (?:(?:new |async )?(?<name>[^\s/]+) )?(?<path>.+?)${AT}$`, // vitest
  String.raw`^(?:# |from )?(?<path>.+?\.(?:rb|rake)):(?<line>\d+)(?::in [\x60'](?<name>[^']*)')?$`, // Ruby
  String.raw`^#\d+ (?<path>.+\.php)\((?<line>\d+)\)`, // PHP
  String.raw`^(?:\(\w+ [^)]*\) )?(?<path>\S+\.(?:exs?|erl)):(?<line>\d+): (?:\(\w+\)|.*?(?<name>[^\s.]+)/\d+)$`, // Elixir
  String.raw`^(?<path>(?:file:|/|\w:).*\.(?:go|php|[cm]?[jt]s))${AT}(?: \+0x[0-9a-f]+)?$`, // Go, PHPUnit and TAP
].map((source) => new RegExp(source));
const TRACEBACK = [/^(?:E +|\| +)?File "(?<path>.+?)"(?:, line (?<line>\d+),?| (?=in ))(?: ?in (?<name>\S+))?/];
const PYTEST = [/^(?<path>\S.*?\.py):(?<line>\d+):(?: in (?<name>\S+)| [\w.]+)?$/];
/** `a/b.ts:4` and `a/b.ts(4,2)` among other words. */
const MENTION =
  /(?<![^\s("'`])(?<path>(?:[A-Za-z]:|file:)?[^\s():"'`]+\.[A-Za-z]\w{0,5})(?::|\((?=\d+,\d+\)))(?<line>\d+)/;
const MAX_LINE = 500;

function frameBy(forms: RegExp[], line = ""): Frame | undefined {
  const groups = firstMatch(forms, line);
  const name = (groups?.name ?? groups?.owner)
    ?.replace(/ \[as .*/, "")
    .split(/[.#:]/)
    .at(-1);
  return groups && { ...placeOf(groups), ...(name && { name }) };
}

/** A frame of a stack that begins with the innermost call. */
export const stackFrame = (line: string): Frame | undefined =>
  /:(line )?\d|\(\d/.test(line) ? frameBy(INNERMOST_FIRST, line) : undefined;

/** `File "a/b.py", line 4, in show`. This and the next belong to stacks that end with the innermost call. */
export const tracebackFrame = (line?: string): Frame | undefined => frameBy(TRACEBACK, line);

export const pytestFrame = (line?: string): Frame | undefined => frameBy(PYTEST, line) ?? tracebackFrame(line);

/** The frames in a report written by a person, innermost first and with `/` in paths, and the lines that are none. */
export function splitFrames(lines: readonly string[]): { frames: Frame[]; rest: string[] } {
  const reversed: Frame[] = [];
  const frames: Frame[] = [];
  const rest: string[] = [];
  let sourceIndent = Number.POSITIVE_INFINITY;
  for (const line of lines) {
    const start = line.slice(0, MAX_LINE);
    const indent = start.search(/\S/);
    const mention = MENTION.exec(start);
    const mentioned = mention?.groups && placeOf(mention.groups);
    // A sentence may end as a frame does, and its words are then no part of the path.
    const own = (frame?: Frame) => (mentioned && frame?.path.includes(" ") ? undefined : frame);
    const outer = tracebackFrame(start.slice(Math.max(0, start.indexOf('File "')))) ?? own(pytestFrame(start));
    const inner = own(stackFrame(start));
    if (outer) reversed.push(outer);
    else if (inner) frames.push({ ...inner, ...mentioned });
    else if (mentioned) {
      frames.push(mentioned);
      rest.push(line.replace(mention?.[0] ?? "", " "));
    } else if (indent <= sourceIndent) rest.push(line);
    // The line of source that is quoted under a frame says no more than the frame.
    sourceIndent = outer ? indent : Number.POSITIVE_INFINITY;
  }
  const all = [...reversed.reverse(), ...frames];
  return { frames: all.map((frame) => ({ ...frame, path: frame.path.replaceAll("\\", "/") })), rest };
}
