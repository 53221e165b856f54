// Most runtimes print a message and then frames, innermost first, below the runner's heading for the test:
//   FAIL  a.test.ts > adds
//   TypeError: no sum
//       at add (src/a.ts:2:9)
import { type Failure, firstMatch, type Groups, placeOf } from "./failure.ts";

const TITLES = [
  /^FAIL +(?:\|\S+\| +)?\S.*? > (?<test>.+)/, // vitest
  /^● (?!Console$)(?<test>.+)/, // jest
  /^✖ (?<test>.+) \([\d.]+m?s\)$|^not ok \d+ - (?<tap>.+)/, // node:test
  /^--- FAIL: (?<test>\S+)/, // go
  /^\[ERROR\] (?<test>\S+)(?: --)? +Time elapsed/, // Maven
  /^(?<test>\S+ > .+) FAILED$/, // Gradle
  /^Failed (?<test>\S+) \[/, // dotnet
  /^\d+\) (?!Error:$|Failure:$)(?<test>.+)/, // RSpec, PHPUnit, mocha
  /^(?<test>[\w:]+#test_.*?)(?: \[(?<path>.+):(?<line>\d+)\])?:$/, // minitest
];
const AT = String.raw`:(?<line>\d+)(?::(?<column>\d+))?`;
const FRAMES = [
  // JVM, whose frames may begin with a class loader and a module
  String.raw`^at (?:[\w.@-]*/)*(?<owner>[^\s(]+(?: [^(]*)?)\((?<path>[\w$-]+\.(?:java|kt|scala|groovy)):(?<line>\d+)\)`,
  String.raw`^at .+ in (?<path>.+):line (?<line>\d+)`, // .NET
  String.raw`^at (?:async )?[^(]*? \((?<path>.+?)${AT}\)(?: \{|,)?$`, // Node, with a function
  String.raw`^at (?:async )?(?<path>.+?)${AT}(?: \{)?$`, // Node and Rust
  String.raw`^[^(]*? \((?<path>(?:file:|/|\w:\\).+?)${AT}\)$`, // node:test in TAP
  String.raw`^❯ (?:(?:new |async )?[^\s/]+ )?(?<path>.+?)${AT}$`, // vitest
  String.raw`^(?:# |from )?(?<path>.+?\.(?:rb|rake)):(?<line>\d+)(?::in [\x60'][^']*')?$`, // Ruby
  String.raw`^#\d+ (?<path>.+\.php)\((?<line>\d+)\)`, // PHP
  String.raw`^(?<path>(?:file:|/|\w:).*\.(?:go|php|[cm]?[jt]s))${AT}(?: \+0x[0-9a-f]+)?$`, // Go, PHPUnit and TAP
].map((source) => new RegExp(source));
/** A message that holds its first frame. */
const OPENINGS = [
  /^thread '(?<thread>.*)'.* panicked at (?<path>.+?):(?<line>\d+):(?<column>\d+):$/,
  /^(?:Caused by: )?(?<message>[\w.$]+) at (?<path>[\w$-]+\.(?:java|kt|scala|groovy)):(?<line>\d+)$/,
  /^(?<path>.+?\.(?:rb|rake)):(?<line>\d+):in [`'][^']*': (?<message>.+)/,
  /^(?:PHP )?Fatal error: +Uncaught (?<message>.+) in (?<path>.+\.php):(?<line>\d+)$/,
];
const EXCEPTION =
  /^(?:Uncaught |Caused by: |Exception in thread ".*" |Unhandled exception\. |\[cause\]: )?[\w.$\\:]*(?:Error|Exception|Failure|Throwable)\w*(?: \[\w+\])?(?::|$)|^(?:panic|fatal error): |^error: ['"|]|^Error Message:/;
const COMPARISON = /^(?:Expected|Received|Actual|expected|got)\b[\w ]*: /;
const CODE_EXCERPT = /^(?:> *)?\d* *\|/;
/** What may stand between two frames of one stack. */
const FILLER =
  /^$|^at |^\d+: |^\.\.\. |^created by |^[\w./-]+[\w.*()[\]]*\(.*\)$|^[sS]tack (?:backtrace|trace):|^#\d+ /;
const MAX_MESSAGE = 500;

/** Gathers stacks from the lines that no other reader took. */
export class StackReader {
  /** The runner's last heading. */
  test: string | undefined;
  #message = "";
  #isException = false;
  #open: Failure | undefined;
  #needsMessage = false;

  /** Returns a failure when one begins. Later frames are added to it. */
  read(raw: string): Failure | undefined {
    const line = raw.trim();
    if (CODE_EXCERPT.test(line)) return undefined;
    if (this.#open && this.#needsMessage) {
      this.#open.message += line;
      this.#needsMessage = false;
      return undefined;
    }
    const title = firstMatch(TITLES, line);
    if (title) {
      this.reset();
      this.test = title.test ?? title.tap;
      return title.path ? this.#begin(title, "") : undefined;
    }
    const opening = firstMatch(OPENINGS, line);
    if (opening) {
      if (opening.thread !== "main") this.test = opening.thread ?? this.test;
      return this.#begin(opening, opening.message ?? "panic: ");
    }
    const frame = /:(line )?\d|\(\d/.test(line) ? firstMatch(FRAMES, line) : undefined;
    if (frame && !this.#open) return this.#begin(frame, this.#message || "Stack trace");
    if (frame) this.#open?.places.push(placeOf(frame));
    else if (line !== "" && !(this.#open && FILLER.test(line))) this.#readText(line);
    return undefined;
  }

  /** Forgets the message and ends the stack, but keeps the test. */
  reset(): void {
    [this.#open, this.#message, this.#isException, this.#needsMessage] = [undefined, "", false, false];
  }

  #begin(groups: Groups, message: string): Failure {
    this.reset();
    this.#open = { severity: "error", message, ...(this.test && { test: this.test }), places: [placeOf(groups)] };
    this.#needsMessage = groups.message === undefined && (message === "" || message === "panic: ");
    return this.#open;
  }

  /** The message is the last line that looks like an exception, or else the first below a heading or the last of all. */
  #readText(line: string): void {
    if (this.#open) {
      if (!/^Caused by/.test(line)) this.test = undefined;
      this.reset();
    }
    const continues = /(:|\|-)$/.test(this.#message) || COMPARISON.test(line);
    if (EXCEPTION.test(line)) [this.#message, this.#isException] = [line, true];
    else if (continues) this.#message = `${this.#message} ${line}`.slice(0, MAX_MESSAGE).trim();
    else if (!this.#isException && !(this.test && this.#message) && (this.test || !FILLER.test(line)))
      this.#message = line;
  }
}
