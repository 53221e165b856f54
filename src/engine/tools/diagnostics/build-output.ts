import { stripVTControlCharacters } from "node:util";
import { linesOf } from "../shared/format.ts";

export interface Place {
  path: string;
  line: number;
  column?: number;
}

export interface BuildMessage {
  severity: "error" | "warning";
  message: string;
  /** One for a compiler's message; for a traceback, every frame from the innermost out. */
  places: Place[];
}

/** No location starts later in a line, and the cut bounds the work of the patterns. */
const MAX_LINE = 1000;
const LEVEL = String.raw`(?:fatal )?(?<severity>error|warning)(?<code> TS\d+|\[\w+\])?: (?<message>.*)`;
const ONE_LINE_FORMS = [
  // tsc
  String.raw`^(?<path>.+?)\((?<line>\d+),(?<column>\d+)\): ${LEVEL}`,
  // tsc --pretty, gcc, clang, and rustc's short form
  String.raw`^(?<path>.+?):(?<line>\d+)(?::(?<column>\d+))?(?: -|:) ${LEVEL}`,
  // go build, go vet and go test
  String.raw`^(?:vet: )?(?<path>.+?\.go):(?<line>\d+)(?::(?<column>\d+))?: (?<message>.+)`,
].map((source) => new RegExp(source));
const RUST_HEADING = new RegExp(`^${LEVEL}`);
const RUST_PLACE = /^--> (?<path>.+?):(?<line>\d+):(?<column>\d+)/;
const RUST_PANIC = /^thread .* panicked at (?<path>.+?):(?<line>\d+):(?<column>\d+):$/;
const PYTHON_FRAME = /^File "(?<path>.+)", line (?<line>\d+)/;
const GO_FRAME = /^(?<path>.+\.go):(?<line>\d+)( \+0x[0-9a-f]+)?$/;

type Groups = Record<string, string | undefined>;

/** Reads the output of tsc, rustc, go, gcc and clang, and Python tracebacks, in any mix. */
export function parseBuildOutput(output: string): BuildMessage[] {
  const lines = linesOf(stripVTControlCharacters(output)).map((line) => line.slice(0, MAX_LINE));
  const messages: BuildMessage[] = [];
  let frames: Place[] = [];
  let frameIndent = 0;
  let goPanic: BuildMessage | undefined;

  for (const [index, raw] of lines.entries()) {
    const line = raw.trim();
    const indent = raw.search(/\S/);
    const frame = PYTHON_FRAME.exec(line)?.groups;
    const goFrame = goPanic && GO_FRAME.exec(line)?.groups;
    if (frame) {
      frames.push(placeOf(frame));
      frameIndent = indent;
    } else if (frames.length > 0) {
      // A traceback ends with the exception, on the first line that is indented no deeper than its frames.
      if (indent < 0 || indent > frameIndent || line.startsWith("[Previous line")) continue;
      messages.push({ severity: "error", message: line, places: frames.reverse() });
      frames = [];
    } else if (line.startsWith("panic: ")) {
      goPanic = { severity: "error", message: line, places: [] };
      messages.push(goPanic);
    } else if (goFrame) goPanic?.places.push(placeOf(goFrame));
    else messages.push(...compilerMessage(line, lines[index + 1]?.trim() ?? ""));
  }
  if (frames.length > 0) messages.push({ severity: "error", message: "Traceback", places: frames.reverse() });
  return messages.filter(({ places }) => places.length > 0);
}

function compilerMessage(line: string, next: string): BuildMessage[] {
  const heading = RUST_HEADING.exec(line)?.groups;
  const place = heading && RUST_PLACE.exec(next)?.groups;
  if (place) return [messageOf({ ...heading, ...place })];
  const panic = RUST_PANIC.exec(line)?.groups;
  if (panic) return [messageOf({ ...panic, message: `panic: ${next}` })];
  const groups = ONE_LINE_FORMS.map((form) => form.exec(line)?.groups).find(Boolean);
  return groups ? [messageOf(groups)] : [];
}

function messageOf(groups: Groups): BuildMessage {
  const code = groups.code?.replace(/[ [\]]/g, "");
  return {
    severity: groups.severity === "warning" ? "warning" : "error",
    message: `${code ? `${code}: ` : ""}${groups.message}`,
    places: [placeOf(groups)],
  };
}

const placeOf = ({ path = "", line, column }: Groups): Place => ({
  path,
  line: Number(line),
  ...(column && { column: Number(column) }),
});
