import { inspect } from "node:util";
import { PACKAGE_VERSION } from "../../workspace/package.ts";
import { splitCommandLine, takeSwitch, UsageError } from "./command-line.ts";
import { COMMANDS } from "./commands.ts";
import { print, printError } from "./output.ts";

const HELP = `pi-tracedecay answers questions about a project's code from an index that it keeps up to date by itself.

Usage: pi-tracedecay <command>

Commands:
  tool                   List the tools
  tool <name> --help     Show a tool's parameters (with --json: its catalog entry)
  tool <name> [--key value]... [--args <json|-|@file>] [--json]
                         Call a tool
  status [path] [--json] Report what is indexed and what was skipped
  sync [path] [--json]   Bring the index and its links up to date
  export [path]          Print the graph as JSON
  memory export          Print the remembered facts as JSON
  memory import <file|-> Add the facts of such an export
  check [BASE | --staged] [--json]
                         Print what the work since BASE, or the staged work, breaks; exit 1 if a break is certain
  hook                   Read another agent's hook event on stdin, and print what its edit broke
  session                Serve JSON requests, one per line, until stdin closes
  mcp [--all-tools] [--allow-edits]
                         Serve the tools to an MCP client on stdio; read-only without --allow-edits

Options:
  --project <path>       A folder in the project (default: the working directory)
  --exclude <pattern>    Leave out what matches, in gitignore syntax; may be repeated
  -h, --help             Show this help
  -V, --version          Show the version

Indexes are stored outside the project, under PI_TRACEDECAY_HOME if that is set.`;

/** Returns the exit code. The process then ends by itself, once a pipe has taken all its output. */
export async function main(argv: string[]): Promise<number> {
  // A reader such as `head` may leave early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  try {
    return await dispatch(argv);
  } catch (error) {
    if (!(error instanceof UsageError)) {
      // Node would print it raw, and its message may quote a file.
      printError(inspect(error));
      return 1;
    }
    printError(`Error: ${error.message}. Run \`pi-tracedecay --help\` for usage.`);
    return 2;
  }
}

async function dispatch(argv: string[]): Promise<number> {
  const line = splitCommandLine(argv);
  const name = line.words.shift();
  const isAboutOneTool = name === "tool" && line.words.length > 0;
  if (name === undefined && takeSwitch(line, "version")) {
    print(`pi-tracedecay ${PACKAGE_VERSION}`);
    return 0;
  }
  if (name === "help" || (!isAboutOneTool && takeSwitch(line, "help"))) {
    print(HELP);
    return 0;
  }
  const command = COMMANDS.get(name ?? "");
  if (!command) throw new UsageError(name === undefined ? "a command is needed" : `unknown command '${name}'`);
  return command(line);
}
