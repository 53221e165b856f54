import { posix } from "node:path";
import { type Failure, firstMatch, placeOf, type Reader } from "./failure.ts";
import { logLines } from "./log-lines.ts";
import { MESSAGE_READERS } from "./messages.ts";
import { StackReader } from "./stacks.ts";
import { TRACEBACK_READERS } from "./tracebacks.ts";

const SUMMARIES = [
  // pytest
  /^(?:FAILED|ERROR) (?<path>\S+\.py)::(?<test>.+?)(?: - (?<message>.+))?$/,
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

/** Reads the output of compilers, linters and test runners, in any mix. Each failure comes once. */
export function readFailures(output: string): Failure[] {
  const lines = logLines(output);
  const stacks = new StackReader();
  const found: Failure[] = [];
  for (let index = 0; index < lines.length; ) {
    const reading = READERS.values()
      .map((read) => read(lines, index))
      .find(Boolean);
    if (reading) stacks.reset();
    for (const failure of reading?.failures ?? [stacks.read(lines[index] as string)]) {
      // go test prints its failures as compilers print messages.
      const test = failure?.places[0]?.path.endsWith("_test.go") && stacks.test;
      if (failure) found.push(test ? Object.assign(failure, { test }) : failure);
    }
    index += reading?.lineCount ?? 1;
  }
  const distinct = new Map(found.map((failure) => [JSON.stringify(failure), failure]));
  return withoutRepeats([...distinct.values()].filter(({ places }) => places.length > 0));
}

/** A summary's line is dropped if the log holds that test's failure in full. */
function withoutRepeats(failures: Failure[]): Failure[] {
  const keysOf = ({ test = "", places }: Failure) =>
    places.flatMap(({ path, line }) =>
      [line, test.replaceAll("::", ".")].map((mark) => `${posix.parse(path).name} ${mark}`),
    );
  const told = new Set(failures.filter(({ isSummary }) => !isSummary).flatMap(keysOf));
  return failures.filter((failure) => !failure.isSummary || !keysOf(failure).some((key) => told.has(key)));
}
