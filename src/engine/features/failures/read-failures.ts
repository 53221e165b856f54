/** Reads the output of compilers, linters and test runners, in any mix. */
import { posix } from "node:path";
import { type Failure, firstMatch, placeOf, type Reader } from "./failure.ts";
import { readJson } from "./json-reports.ts";
import { type FolderOf, logParts } from "./log-lines.ts";
import { MESSAGE_READERS } from "./messages.ts";
import { withoutPassingOutput } from "./passing-output.ts";
import { StackReader } from "./stacks.ts";
import { TRACEBACK_READERS } from "./tracebacks.ts";

/** No location starts later in a line, and the cut bounds the work of the patterns. */
const MAX_LINE = 600;

const SUMMARIES = [
  // pytest
  /^(?:FAILED|ERROR) (?<path>\S+\.py)(?:::(?<test>.+?))?(?: - (?<message>.+))?$/,
  // Maven, which names the class and not its file
  /^\[ERROR\] {2,}(?<test>(?<className>\w+)[\w$.]*):(?<line>\d+)\S* (?:» )?(?<message>.+)/,
];

const summary: Reader = (lines, index) => {
  const groups = firstMatch(SUMMARIES, lines[index]);
  if (!groups) return undefined;
  const { test, message = "failed", className, path = className } = groups;
  return {
    failures: [{ severity: "error", message, test, places: [placeOf({ ...groups, path })], isSummary: true }],
    lineCount: 1,
  };
};

const READERS = [...TRACEBACK_READERS, summary, ...MESSAGE_READERS];

/** Each failure comes once. */
export function readFailures(output: string, folderOf: FolderOf = () => undefined): Failure[] {
  const readText = (text: string) => logParts(text, () => undefined).flatMap(({ lines }) => failuresIn(lines));
  const found = logParts(output, folderOf).flatMap(({ folder, lines }) => {
    const { failures, rest } = readJson(lines, readText);
    return [...failures, ...failuresIn(rest)].map((failure) => ({ ...(folder && { folder }), ...failure }));
  });
  return withoutRepeats([...new Map(found.map((failure) => [JSON.stringify(failure), failure])).values()]);
}

function failuresIn(whole: readonly string[]): Failure[] {
  const lines = withoutPassingOutput(whole.map((line) => line.slice(0, MAX_LINE)));
  const stacks = new StackReader();
  const found: Failure[] = [];
  for (let index = 0; index < lines.length; ) {
    const reading = READERS.values()
      .map((read) => read(lines, index))
      .find(Boolean);
    if (reading) stacks.reset();
    for (const failure of reading?.failures ?? [stacks.read(lines[index] as string)]) {
      const test = reading?.isInTest && stacks.test;
      if (failure) found.push(test ? Object.assign(failure, { test }) : failure);
    }
    index += reading?.lineCount ?? 1;
  }
  return found.filter(({ places }) => places.length > 0);
}

/** A summary's line is dropped if the log holds that failure in full. */
function withoutRepeats(failures: Failure[]): Failure[] {
  const full = failures.filter(({ isSummary }) => !isSummary);
  const keysOf = ({ test = "", places }: Failure) =>
    places.flatMap(({ path, line }) =>
      [line, test.replaceAll("::", "."), ""].map((mark) => `${posix.parse(path).name} ${mark}`),
    );
  const told = new Set(full.flatMap(keysOf));
  // Some styles of traceback name no test, and only the message ties them to the summary.
  const unnamed = Map.groupBy(
    full.filter(({ test }) => !test),
    ({ message }) => message,
  );
  return failures.filter((failure) => {
    if (!failure.isSummary) return true;
    const [byLine = "", byTest = ""] = keysOf(failure);
    if (told.has(byLine) || told.has(byTest)) return false;
    const same = unnamed.get(failure.message)?.shift();
    if (same) same.test = failure.test;
    return !same;
  });
}
