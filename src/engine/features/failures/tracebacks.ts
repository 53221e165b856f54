// Python prints frames outermost first, and the message after them:
//   File "p.py", line 3, in f
//   ValueError: no sum
import { firstMatch, type Groups, type Place, placeOf, type Reader } from "./failure.ts";

const FRAME = [/^(?:E +|\| +)?File "(?<path>.+)", line (?<line>\d+)/];
const PYTEST_HEADING = /^_+ (?:ERROR (?:at \w+ of|collecting) )?(?<test>[^_ ].*?|_\w.*?) _+$/;
const PYTEST_END = /^(={3,}|-{3,} Captured)/;
const PYTEST_FRAME = [/^(?<path>\S.*?\.py):(?<line>\d+):(?: in \S+| [\w.]+)?$/, ...FRAME];
const PYTEST_MESSAGE = /^E {2,}(\S.*)/;

const traceback: Reader = (lines, index) => {
  if (!firstMatch(FRAME, lines[index])) return undefined;
  const indentOf = (line: string) => line.search(/[^\s|]/);
  const frameIndent = indentOf(lines[index] as string);
  const places: Place[] = [];
  let at = index;
  for (; at < lines.length; at++) {
    const line = lines[at] as string;
    const frame = firstMatch(FRAME, line);
    if (frame) places.push(placeOf(frame));
    // The exception is on the first line that is indented no deeper than the frames.
    else if (indentOf(line) >= 0 && indentOf(line) <= frameIndent && !line.includes("[Previous line")) break;
  }
  const message = lines[at]?.replace(/^[\s|]+/, "") ?? "Traceback";
  return { failures: [{ severity: "error", message, places: places.reverse() }], lineCount: at - index + 1 };
};

/** One test's section, from `____ test_adds ____` to the next heading. */
const pytest: Reader = (lines, index) => {
  const test = PYTEST_HEADING.exec(lines[index] as string)?.groups?.test;
  if (!test) return undefined;
  const endsSection = (line: string) => PYTEST_END.test(line) || PYTEST_HEADING.test(line);
  let end = index + 1;
  while (end < lines.length && !endsSection(lines[end] as string)) end++;
  const section = lines.slice(index + 1, end);
  const places = section.flatMap<Groups>((line) => firstMatch(PYTEST_FRAME, line) ?? []).map(placeOf);
  const said = section.flatMap((line) => PYTEST_MESSAGE.exec(line)?.[1] ?? []);
  const message = said.findLast((line) => /^[\w.]+(Error|Exception)\b/.test(line)) ?? said[0];
  // With --tb=native the section holds an ordinary traceback.
  if (!message) return undefined;
  return { failures: [{ severity: "error", message, test, places: places.reverse() }], lineCount: end - index };
};

export const TRACEBACK_READERS: Reader[] = [pytest, traceback];
