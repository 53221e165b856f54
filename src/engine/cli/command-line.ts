import { Refusal } from "../base/refusal.ts";

/** A command line that cannot be understood. Exit code 2. */
export class UsageError extends Error {}

export const invalidArguments = (message: string) => new Refusal("invalid_request", "invalid_arguments", message);

export interface CommandLine {
  words: string[];
  /** In order, by name without the dashes. A flag that stands alone has no value. */
  flags: { name: string; value?: string }[];
}

const GRANTS = new Set(["allow-edits", "all-tools"]);
const SWITCHES = new Set(["json", "help", "version", "staged", ...GRANTS]);
const SHORT_FLAGS = new Map([
  ["-h", "--help"],
  ["-V", "--version"],
]);

/** Every flag but a switch takes the next argument as its value, unless that is a flag too. */
export function splitCommandLine(argv: string[]): CommandLine {
  const line: CommandLine = { words: [], flags: [] };
  const rest = [...argv];
  for (let argument = rest.shift(); argument !== undefined; argument = rest.shift()) {
    const [, name, attached] = /^--([^=]+)(?:=(.*))?$/s.exec(SHORT_FLAGS.get(argument) ?? argument) ?? [];
    if (name === undefined) {
      line.words.push(argument);
      continue;
    }
    const takesNext = attached === undefined && !SWITCHES.has(name) && !rest[0]?.startsWith("--");
    line.flags.push({ name, value: takesNext ? rest.shift() : attached });
  }
  return line;
}

/** Removes a flag from the line, and returns what was given each time it appeared. */
function take(line: CommandLine, name: string): (string | undefined)[] {
  const values = line.flags.filter((flag) => flag.name === name).map((flag) => flag.value);
  line.flags = line.flags.filter((flag) => flag.name !== name);
  return values;
}

/** `--allow-edits=false` is an error, and must not pass for a yes. */
export function takeSwitch(line: CommandLine, name: string): boolean {
  const values = take(line, name);
  if (GRANTS.has(name) && values.some((value) => value !== undefined)) throw new UsageError(`--${name} takes no value`);
  return values.length > 0;
}

export function takeValues(line: CommandLine, name: string): string[] {
  return take(line, name).map((value) => {
    if (value === undefined) throw new UsageError(`--${name} needs a value`);
    return value;
  });
}

export function refuseRest({ words: [word], flags: [flag] }: CommandLine): void {
  const unexpected = flag ? `--${flag.name}` : word;
  if (unexpected !== undefined) throw new UsageError(`unexpected argument '${unexpected}'`);
}
