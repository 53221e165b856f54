import { stripVTControlCharacters } from "node:util";

/** Code and file names may hold escape sequences, which must not reach a terminal. */
const safeFor = (stream: NodeJS.WriteStream, text: string) => (stream.isTTY ? stripVTControlCharacters(text) : text);

export function print(text: string): void {
  process.stdout.write(`${safeFor(process.stdout, text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${safeFor(process.stderr, text)}\n`);
}

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));
