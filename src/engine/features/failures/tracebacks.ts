// Python prints frames outermost first, and the message after them:
//   File "p.py", line 3, in f
//   ValueError: no sum
import type { PrintedPlace, Reader } from "./failure.ts";
import { pytestFrame, tracebackFrame } from "./frames.ts";

const PYTEST_HEADING = /^_+ (?:ERROR (?:at \w+ of|collecting) )?(?<test>[^_ ].*?|_\w.*?) _+$/;
const PYTEST_END = /^(={3,}|-{3,} Captured)/;
const PYTEST_MESSAGE = /^E {2,}(\S.*)/;
/** The last frame of the long style names the exception. */
const PYTEST_LAST_FRAME = /\.py:\d+: ([\w.]+)$/;
/** What stands between frames: quoted source, arguments, the rule between two calls, and the message. */
const PYTEST_FILLER = /^$|^[\s>]|^E( |$)|^_ _ |^\w+ += /;
/** All that `--tb=line` prints of a failure. */
const PYTEST_LINE =
  /^(?<path>\S.*?\.py):(?<line>\d+): (?<message>(?:assert |(?![\w.]*Warning)[\w.]*[A-Z][a-z]\w*: ).*)/;

const traceback: Reader = (lines, index) => {
  if (!tracebackFrame(lines[index])) return undefined;
  const indentOf = (line: string) => line.search(/[^\s|]/);
  const frameIndent = indentOf(lines[index] as string);
  const places: PrintedPlace[] = [];
  let at = index;
  for (; at < lines.length; at++) {
    const line = lines[at] as string;
    const frame = tracebackFrame(line);
    if (frame) places.push(frame);
    // The exception is on the first line that is indented no deeper than the frames.
    else if (indentOf(line) >= 0 && indentOf(line) <= frameIndent && !line.includes("[Previous line")) break;
  }
  const message = lines[at]?.replace(/^[\s|]+/, "") || "Traceback";
  return { failures: [{ severity: "error", message, places: places.reverse() }], lineCount: at - index + 1 };
};

function readSection(section: string[]): { message: string | undefined; places: PrintedPlace[] } {
  const said = section.flatMap((line) => PYTEST_MESSAGE.exec(line)?.[1] ?? []);
  return {
    message: said.findLast((line) => /^[\w.]+(Error|Exception)\b/.test(line)) ?? said[0],
    places: section.flatMap((line) => pytestFrame(line) ?? []).reverse(),
  };
}

/** One test's section, from `____ test_adds ____` to the next heading. */
const pytest: Reader = (lines, index) => {
  const test = PYTEST_HEADING.exec(lines[index] as string)?.groups?.test;
  if (!test) return undefined;
  const endsSection = (line: string) => PYTEST_END.test(line) || PYTEST_HEADING.test(line);
  let end = index + 1;
  while (end < lines.length && !endsSection(lines[end] as string)) end++;
  const { message, places } = readSection(lines.slice(index + 1, end));
  // With --tb=native the section holds an ordinary traceback, and one that was cut off is read as an excerpt.
  if (!message) return undefined;
  return { failures: [{ severity: "error", message, test, places }], lineCount: end - index };
};

/** A part of a section, without its heading. */
const pytestExcerpt: Reader = (lines, index) => {
  const first = lines[index] as string;
  if (tracebackFrame(first) || !(PYTEST_MESSAGE.test(first) || pytestFrame(first))) return undefined;
  let end = index;
  let hasMessage = false;
  let exception: string | undefined;
  for (; end < lines.length && !exception; end++) {
    const line = lines[end] as string;
    const isFrame = pytestFrame(line) !== undefined;
    exception = isFrame ? PYTEST_LAST_FRAME.exec(line)?.[1] : undefined;
    // In the short style, a frame after the message begins the next failure.
    if (isFrame ? hasMessage && !exception : !PYTEST_FILLER.test(line)) break;
    hasMessage ||= PYTEST_MESSAGE.test(line);
  }
  const { message = exception ?? "Traceback", places } = readSection(lines.slice(index, end));
  return { failures: [{ severity: "error", message, places }], lineCount: end - index };
};

const pytestLine: Reader = (lines, index) => {
  const { path, line, message = "" } = PYTEST_LINE.exec(lines[index] as string)?.groups ?? {};
  if (!path) return undefined;
  return { failures: [{ severity: "error", message, places: [{ path, line: Number(line) }] }], lineCount: 1 };
};

export const TRACEBACK_READERS: Reader[] = [pytest, pytestExcerpt, pytestLine, traceback];
