import { stripVTControlCharacters } from "node:util";

/** No location starts later in a line, and the cut bounds the work of the patterns. */
const MAX_LINE = 600;

/** What CI systems and task runners put before each line, outermost first. Each leaves the line's own indentation. */
const PREFIXES = [
  // `gh run view --log`: job and step
  /^[^\t]+\t[^\t]+\t\ufeff?(?=\d{4}-\d\d-\d\dT)/,
  // A time, with GitLab's stream marker
  /^\ufeff?\[?(\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d([.,]\d+)?(Z|[+-]\d\d:?\d\d)?\]?( \d\d[OE]\+?)?( |$)/,
  // docker build, docker compose, and turbo
  /^#\d+ \d+\.\d+( |$)|^[\w.-]+[-_]\d+ +\|( |$)|^[@\w/.-]+:(test|build|lint|typecheck|check)[\w:-]*:( |$)/,
  /^##\[(error|warning)\]/,
];

/** The lines of a log as the program printed them, without colours or prefixes. */
export const logLines = (output: string): string[] =>
  stripVTControlCharacters(output)
    .split(/\r*\n|\r/)
    .map((line) => PREFIXES.reduce((rest, prefix) => rest.replace(prefix, ""), line.slice(0, MAX_LINE)));
