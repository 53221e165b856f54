import { chmodSync } from "node:fs";
import { join } from "node:path";
import { printToolHelp, printToolList } from "../../src/catalog/help-printer.ts";
import { shortName } from "../../src/catalog/names.ts";
import { scratch, writeFiles } from "./project.ts";

/** An executable that prints the list and help of `entries`. `outputs` replaces a text, keyed by the arguments. */
export function printingProgram(entries, outputs = {}) {
  const helps = entries.map((entry) => [`tool ${shortName(entry.name)} --help`, printToolHelp(entry)]);
  const folder = writeFiles(scratch("a program"), {
    tracedecay: ["#!/bin/sh", 'exec cat "$(dirname "$0")/prints $*"'],
    "prints --version": "tracedecay 2.0.0+abc\n",
    "prints tool": printToolList(entries, "2.0.0+abc"),
    ...Object.fromEntries([...helps, ...Object.entries(outputs)].map(([args, text]) => [`prints ${args}`, text])),
  });
  chmodSync(join(folder, "tracedecay"), 0o755);
  return join(folder, "tracedecay");
}

export const toolWith = (name, properties = {}, more = {}) => ({
  name: `tracedecay_${name}`,
  description: `Runs ${name}.`,
  parameters: { type: "object", properties },
  read_only: false,
  ...more,
});
