/** Takes off what CI systems and task runners add to a log, and keeps what that says about where each program ran. */
import { stripVTControlCharacters } from "node:util";
import { cached } from "../../base/cached.ts";
import { firstMatch } from "./failure.ts";

/** What CI systems put before each line, outermost first. Each leaves the line's own indentation. */
const PREFIXES = [
  // `gh run view --log`: job and step
  /^[^\t]+\t[^\t]+\t\ufeff?(?=\d{4}-\d\d-\d\dT)/,
  // A time, with GitLab's stream marker
  /^\ufeff?\[?(\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d([.,]\d+)?(Z|[+-]\d\d:?\d\d)?\]?( \d\d[OE]\+?)?( |$)/,
  // docker build, and docker compose
  /^#\d+ \d+\.\d+( |$)|^[\w.-]+[-_]\d+ +\|( |$)/,
  /^##\[(error|warning)\]/,
];
/** pnpm's and Bun's `web check: `, Turborepo's `web:check: `, Lerna's `web: `, Yarn's `[web]: ` and concurrently's `[web] `. */
const LABEL = /^(?:\[(?<bracketed>[^\]\s]+)\]:?|(?<label>[@\w/.-]+)(?:[ :][\w:.-]+)?:)(?: |$)/;
/** These are prefixes even if no package has the name. The last is concurrently's number. */
const TASK = /^(?:[@\w/.-]+:(?:test|build|lint|typecheck|check)[\w:-]*:|\[\d+\])(?: |$)/;
/** A line that says where the following ones come from. */
const HEADINGS = [
  /^> (?<name>\S+)@\d\S* [\w:.-]+$/, // npm
  /^> nx run (?<name>[^\s:]+):/,
  /^g?make(?:\[\d+\])?: (?:Entering directory [`'](?<folder>.+)'|Leaving directory)/,
  /^RUN +v\d\S* (?<folder>.+)/, // vitest
];
/** go test names a package after its output. */
const TRAILER = /^(?:ok|FAIL)\s+(\S+)\s+(?:[\d.]+s|\(cached\))/;

/** The folder of the project's package that has this name or path. */
export type FolderOf = (label: string) => string | undefined;

/** What one program printed. */
export interface LogPart {
  /** Where it ran, perhaps on another machine. */
  folder?: string;
  lines: string[];
}

/** The lines of a log without colours or prefixes. Those of tasks that ran side by side are sorted apart. */
export function logParts(output: string, folderOf: FolderOf): LogPart[] {
  const parts: LogPart[] = [];
  const byPrefix = new Map<string, LogPart>();
  function begin(folder?: string): LogPart {
    const part = { folder, lines: [] };
    parts.push(part);
    return part;
  }
  let current = begin();
  for (const printed of stripVTControlCharacters(output).split(/\r*\n|\r/)) {
    const line = PREFIXES.reduce((rest, prefix) => rest.replace(prefix, ""), printed);
    const labelled = LABEL.exec(line);
    const folder = labelled ? folderOf(labelled.groups?.bracketed ?? labelled.groups?.label ?? "") : undefined;
    const prefix = (folder === undefined ? TASK.exec(line) : labelled)?.[0];
    if (prefix) {
      cached(byPrefix, prefix.trim(), () => begin(folder)).lines.push(line.slice(prefix.length));
      continue;
    }
    const heading = firstMatch(HEADINGS, line);
    if (heading) current = begin(heading.name ? folderOf(heading.name) : heading.folder);
    current.lines.push(line);
    const ended = TRAILER.exec(line)?.[1];
    if (ended) {
      current.folder = ended;
      current = begin();
    }
  }
  return parts;
}
