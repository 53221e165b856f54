import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { problemDocument } from "../api/document.ts";
import { locateProject } from "../api/locate-project.ts";
import { messageOf } from "../base/message-of.ts";
import { readFactsFile } from "../features/memory/facts-file.ts";
import { exportFacts, importFacts } from "../features/memory/transfer.ts";
import { decode } from "../index/scan/read-file.ts";
import { type CommandLine, invalidArguments, refuseRest, takeValues, UsageError } from "./command-line.ts";
import { print, printError, printJson } from "./output.ts";

/** No tool does these, so that no model can. */
export async function memory(line: CommandLine): Promise<number> {
  const action = line.words.shift();
  const file = action === "import" ? line.words.shift() : undefined;
  const directory = takeValues(line, "project").at(-1) ?? ".";
  if (action !== "export" && !file) throw new UsageError("memory takes `export`, or `import FILE`");
  refuseRest(line);
  try {
    const root = locateProject(directory);
    if (!file) printJson(exportFacts(root));
    else {
      const facts = readFactsFile(await textOf(file));
      const added = importFacts(root, facts);
      print(`Facts imported: ${added}. Already there: ${facts.facts.length - added}.`);
    }
    return 0;
  } catch (error) {
    printError(`Error: ${problemDocument(error).content[0]?.text}`);
    return 1;
  }
}

async function textOf(file: string): Promise<string> {
  try {
    return decode(await buffer(file === "-" ? process.stdin : createReadStream(file)));
  } catch (error) {
    throw invalidArguments(
      `${file} could not be read (${messageOf(error)}). Give a file that \`memory export\` wrote.`,
    );
  }
}
