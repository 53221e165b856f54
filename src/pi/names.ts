/** The slash commands, with their descriptions. Pi lists them once, at its start, before their code is loaded. */
export const COMMANDS = {
  tracedecay: "Show the code graph's state; also doctor, use and other subcommands",
  "tracedecay-sync": "Bring the code graph up to date",
  "tracedecay-version": "Show the version of the program behind the code graph",
  mindplace: 'Show the mind place; also build, or a "question"',
  graphify: "Build, update or query a graphify knowledge graph",
  cgc: "Show the state of the CodeGraphContext index; also index, sync, rebuild and auto",
};

export type CommandName = keyof typeof COMMANDS;

/** Pi reads its flags before any session starts. */
export const ALLOW_FLAG = "tracedecay-allow";
