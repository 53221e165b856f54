/** One call in a stack trace, or a place that a compiler's message names. */
export interface Frame {
  /** As printed, with `/`. It may lie outside the project. */
  path: string;
  line: number;
  /** The bare name of the function. */
  name?: string;
}

/** `File "a/b.py", line 4, in show`. These traces end with the innermost call. */
const OUTERMOST_FIRST = /File "([^"]+)", line (\d+)(?:, in (\S+))?|File "([^"]+)" in (\S+)|^(\S+):(\d+): in (\S+)$/;
/** `at show (a/b.ts:4:2)`, `at a.B.show(B.java:4)`, `a/b.go:4 +0x1d`, "a/b.rb:4:in `show'" and `a/b.ts(4,2)`. */
const PLACE = /(?<![^\s("'`])((?:[A-Za-z]:|file:)?[^\s():"'`]+\.[A-Za-z]\w{0,5})(?::(\d+)|\((\d+),\d+\))/;
const CALLER = /\bat (?:async |new )?([^\s(]+) ?\(|:in [`']([^']+)'/;
const MAX_LINE = 500;

/** The frames in `lines`, innermost first, and the lines that are no part of a trace. */
export function splitFrames(lines: readonly string[]): { frames: Frame[]; rest: string[] } {
  const [reversed, frames, rest]: [Frame[], Frame[], string[]] = [[], [], []];
  let sourceIndent = Number.POSITIVE_INFINITY;
  for (const line of lines) {
    const start = line.slice(0, MAX_LINE);
    const indent = start.search(/\S/);
    const parts = OUTERMOST_FIRST.exec(start)?.slice(1).filter(Boolean);
    const place = PLACE.exec(start);
    if (parts) {
      const [path, number, name] = parts as [string, string, string?];
      reversed.push(frameOf(path, Number(number) || 0, Number(number) ? name : number));
    } else if (place) {
      const caller = CALLER.exec(start);
      frames.push(frameOf(place[1] as string, Number(place[2] ?? place[3]), caller?.[1] ?? caller?.[2]));
      if (!/^\s*(at|from) /.test(start)) rest.push(line.replace(place[0], " "));
    } else if (indent <= sourceIndent) rest.push(line);
    // The line of source that is quoted under a frame says no more than the frame.
    sourceIndent = parts ? indent : Number.POSITIVE_INFINITY;
  }
  return { frames: [...reversed.reverse(), ...frames], rest };
}

const frameOf = (path: string, line: number, name?: string): Frame => ({
  path: path.replaceAll("\\", "/"),
  line,
  name: name?.split(/[.#:]/).at(-1),
});
