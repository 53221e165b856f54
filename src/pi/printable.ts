import { escapeControls } from "../workspace/escape-controls.ts";

/** Text from a repository or a program, made safe to show in Pi's terminal. */
export const printable = (text: string): string => escapeControls(text).replaceAll("\r\n", "\n").replaceAll("\t", "  ");
