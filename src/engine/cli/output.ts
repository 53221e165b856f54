/** All that the command line prints. A pipe is treated as a terminal, since it often ends in one, as with `| head`. */
import { escapeControls } from "../../workspace/escape-controls.ts";

export function print(text: string): void {
  process.stdout.write(`${escapeControls(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${escapeControls(text)}\n`);
}

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));
