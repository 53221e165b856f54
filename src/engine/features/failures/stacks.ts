// Most runtimes print a message and then frames, innermost first, below the runner's heading for the test:
//   FAIL  a.test.ts > adds
//   TypeError: no sum
//       at add (src/a.ts:2:9)
import { type Failure, firstMatch, type PrintedPlace, placeOf } from "./failure.ts";
import { stackFrame } from "./frames.ts";

const TITLES = [
  /^FAIL +(?:\|\S+\| +)?\S.*? > (?<test>.+)/, // vitest
  /^● (?!Console$)(?<test>.+)/, // jest
  /^✖ (?<test>.+) \([\d.]+m?s\)$|^not ok \d+ - (?<tap>.+)/, // node:test
  /^(?:--- FAIL:|=== (?:RUN|CONT|NAME)) +(?<test>\S+)/, // go
  /^\[ RUN +\] (?<test>\S+)/, // GoogleTest
  /^\[ERROR\] (?<test>\S+)(?: --)? +Time elapsed/, // Maven
  /^(?<test>\S+ > .+) FAILED$/, // Gradle
  /^Failed (?<test>\S+) \[/, // dotnet
  /^\d+\) (?!Error:$|Failure:$)(?<test>.+)/, // RSpec, PHPUnit, mocha, ExUnit
  /^(?<test>[\w:]+#test_.*?)(?: \[(?<path>.+):(?<line>\d+)\])?:$/, // minitest
];
/** A message that holds its first frame. */
const OPENINGS = [
  /^thread '(?<thread>.*)'.* panicked at (?<path>.+?):(?<line>\d+):(?<column>\d+):$/,
  /^(?:Caused by: )?(?<message>[\w.$]+) at (?<path>[\w$-]+\.(?:java|kt|scala|groovy)):(?<line>\d+)$/,
  /^(?<path>.+?\.(?:rb|rake)):(?<line>\d+):in [`'][^']*': (?<message>.+)/,
  /^(?:PHP )?Fatal error: +Uncaught (?<message>.+) in (?<path>.+\.php):(?<line>\d+)$/,
];
const EXCEPTION =
  /^(?:Uncaught |Caused by: |Exception in thread ".*" |Unhandled exception\. |\[cause\]: )?[\w.$\\:]*(?:Error|Exception|Failure|Throwable)\w*(?: \[\w+\])?(?::|$)|^(?:panic|fatal error): |^error: ['"|]|^Error Message:|^\*\* \(/;
const COMPARISON = /^(?:Expected|Received|Actual|expected|got|left|right)\b[\w ]*: /;
/** Quoted source, and what ExUnit puts around its message. */
const CODE_EXCERPT = /^(?:> *)?\d* *\||^\S+\.exs:\d+$|^stacktrace:$/;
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
      return title.path ? this.#begin(placeOf(title), "") : undefined;
    }
    const opening = firstMatch(OPENINGS, line);
    if (opening) {
      if (opening.thread !== "main") this.test = opening.thread ?? this.test;
      return this.#begin(placeOf(opening), opening.message ?? "panic: ");
    }
    const frame = stackFrame(line);
    if (frame && !this.#open) return this.#begin(frame, this.#message || "Stack trace");
    if (frame) this.#open?.places.push(frame);
    else if (line !== "" && !(this.#open && FILLER.test(line))) this.#readText(line);
    return undefined;
  }

  /** Forgets the message and ends the stack, but keeps the test. */
  reset(): void {
    this.#open = undefined;
    this.#message = "";
    this.#isException = false;
    this.#needsMessage = false;
  }

  #begin(place: PrintedPlace, message: string): Failure {
    this.reset();
    this.#open = { severity: "error", message, ...(this.test && { test: this.test }), places: [place] };
    this.#needsMessage = message === "" || message === "panic: ";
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
