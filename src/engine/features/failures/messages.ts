// Messages of compilers and linters, each about one place:
//   src/a.ts(2,3): error TS2322: Wrong.
import { type Failure, firstMatch, type Groups, placeOf, type Reader } from "./failure.ts";

const LEVEL = String.raw`(?:fatal )?(?<severity>error|warning)(?<code> [A-Z]+\d+|\[\w+\])?: (?<message>.*)`;
const AT = String.raw`:(?<line>\d+)(?::(?<column>\d+))?`;
const forms = (...sources: string[]) => sources.map((source) => new RegExp(source));

const ONE_LINE = forms(
  // Kotlin, through Gradle or Maven
  String.raw`^(?<severity>e|w|\[ERROR\]|\[WARNING\]):? (?<path>.+?\.kts?)(?::|: \()(?<line>\d+)(?::|, )(?<column>\d+)\)?:? (?<message>.+)`,
  // javac through Maven, and sbt
  String.raw`^\[(?<severity>ERROR|WARN(?:ING)?|error|warn)\] (?<path>.+?\.\w+):\[?(?<line>\d+)(?:[,:](?<column>\d+))?\]?:? (?<message>.+)`,
  // tsc and MSBuild
  String.raw`^(?<path>.+?)\((?<line>\d+),(?<column>\d+)\): ${LEVEL}`,
  // tsc --pretty, gcc, clang, javac, mypy, pyright, and rustc's short form
  `^(?<path>.+?)${AT}(?: -|:) ${LEVEL}`,
  // go build, go vet and go test
  String.raw`^(?:vet: )?(?<path>.+?\.go)${AT}: (?<message>.+)`,
  // ruff's concise form, and flake8
  String.raw`^(?<path>.+?\.pyi?)${AT}: (?<message>(?:[A-Z]+\d+|SyntaxError|invalid-syntax)\b.*)`,
  // ESLint's unix and compact forms
  String.raw`^(?<path>.+?)${AT}: (?<message>.+ \[(?<severity>Error|Warning)(?:/\S+)?\])$`,
  String.raw`^(?<path>.+?): line (?<line>\d+), col (?<column>\d+), (?<severity>Error|Warning) - (?<message>.+)`,
  // Elixir
  String.raw`^\*\* \(\w+\) (?<path>\S+\.exs?)${AT}: (?<message>.+)`,
  // PHP
  String.raw`^(?:PHP )?(?:Parse|Fatal) error: +(?<message>.+) in (?<path>.+\.php) on line (?<line>\d+)`,
);
/** rustc and ruff: a heading, and `--> file:line:column` below it. */
const HEADING = forms(`^${LEVEL}`, String.raw`^(?<message>(?:[A-Z]+\d+|invalid-syntax)\b.+)`);
const ARROW = forms(`^--> (?<path>.+?)${AT}$`);
const BIOME_HEADING = forms(String.raw`^(?<path>.+?)${AT} (?<code>[a-z][\w/]+) +(?:FIXABLE +)?[━-]{3}`);
const BIOME_MESSAGE = forms("^(?<severity>[×✖!⚠iℹ]) (?<message>.+)");
const ESLINT_ROW = forms(String.raw`^(?<line>\d+):(?<column>\d+) +(?<severity>error|warning) +(?<message>.+)`);
/** javac says which symbol it cannot find a few lines further down. */
const JAVAC_SYMBOL = forms(String.raw`^(?:\[ERROR\] +)?symbol *: +(?<name>.+)`);
/** testify prints the place alone, and the message below it. */
const TESTIFY_PLACE = forms(String.raw`^(?<path>.+_test\.go):(?<line>\d+):$`);
const TESTIFY_MESSAGE = forms(String.raw`^Error:\s+(?<message>.+)`);
const GOOGLETEST_PLACE = forms(String.raw`^(?<path>.+?)(?::(?<line>\d+))?: Failure$`);
/** go test prints its failures as compilers print messages, but indented. */
const IN_GO_TEST = /^\s+\S+\.go:\d+:/;
const DETAIL_LINES = 6;

function failureOf(groups: Groups): Failure {
  const code = groups.code?.replace(/[ [\]]/g, "");
  return {
    severity: /^\[?w|^[!⚠iℹ]/i.test(groups.severity ?? "") ? "warning" : "error",
    message: `${code ? `${code}: ` : ""}${groups.message?.replace(/\s{2,}/g, " ")}`,
    places: [placeOf(groups)],
  };
}

const below = (wanted: RegExp[], lines: readonly string[], index: number): Groups | undefined =>
  lines
    .slice(index + 1, index + DETAIL_LINES)
    .map((line) => firstMatch(wanted, line))
    .find(Boolean);

const oneLine: Reader = (lines, index) => {
  const groups = firstMatch(ONE_LINE, lines[index]);
  if (!groups) return undefined;
  const symbol = groups.message === "cannot find symbol" && below(JAVAC_SYMBOL, lines, index)?.name;
  return {
    failures: [failureOf(symbol ? { ...groups, message: `${groups.message}: ${symbol}` } : groups)],
    lineCount: 1,
    isInTest: IN_GO_TEST.test(lines[index] as string),
  };
};

const headed: Reader = (lines, index) => {
  const place = firstMatch(ARROW, lines[index + 1]);
  const heading = place && firstMatch(HEADING, lines[index]);
  return heading && { failures: [failureOf({ ...heading, ...place })], lineCount: 2 };
};

const placeThenMessage =
  (place: RegExp[], message: RegExp[]): Reader =>
  (lines, index) => {
    const first = firstMatch(place, lines[index]);
    return (
      first && {
        failures: [failureOf({ ...first, ...(below(message, lines, index) ?? { message: "failed" }) })],
        lineCount: 1,
        isInTest: IN_GO_TEST.test(lines[index] as string),
      }
    );
  };

/** The message runs to the next place or to the runner's next line. An exception's place is `unknown file`. */
const googleTest: Reader = (lines, index) => {
  const place = firstMatch(GOOGLETEST_PLACE, lines[index]);
  if (!place || !(place.line || place.path === "unknown file")) return undefined;
  const following = lines.slice(index + 1, index + 1 + DETAIL_LINES);
  const end = following.findIndex((line) => /^(\[|$)/.test(line) || firstMatch(GOOGLETEST_PLACE, line));
  const detail = end < 0 ? following : following.slice(0, end);
  const failure = failureOf({ ...place, message: detail.join(" ") || "failed" });
  return { failures: [failure], lineCount: detail.length + 1, isInTest: true };
};

/** A file's path, then a row for each problem in it. */
const eslint: Reader = (lines, index) => {
  const path = lines[index]?.trim() ?? "";
  const failures: Failure[] = [];
  const rowAt = () => firstMatch(ESLINT_ROW, lines[index + 1 + failures.length]);
  for (let row = /\.\w+$/.test(path) && rowAt(); row; row = rowAt()) failures.push(failureOf({ ...row, path }));
  return failures.length > 0 ? { failures, lineCount: failures.length + 1 } : undefined;
};

export const MESSAGE_READERS: Reader[] = [
  headed,
  eslint,
  googleTest,
  oneLine,
  placeThenMessage(BIOME_HEADING, BIOME_MESSAGE),
  placeThenMessage(TESTIFY_PLACE, TESTIFY_MESSAGE),
];
