import { loadInTurn } from "../../workspace/load-in-turn.ts";
import type { TracedecayService } from "./service.ts";

/** `args` is what follows the subcommand's name. What it returns is shown to the user. */
export type Subcommand = (service: TracedecayService, args: string) => Promise<string | undefined>;

interface Listed {
  /** What Pi completes after `/tracedecay`, with what each does. */
  completions: Record<string, string>;
  /** Loaded on first use, so that a subcommand adds nothing to Pi's start. */
  load(): Promise<{ run: Subcommand }>;
}

/** To add one, write a module that exports `run`, and list it here. */
export const SUBCOMMANDS: Record<string, Listed> = {
  status: {
    completions: { status: "Show the backend, its state and the project" },
    load: () => loadInTurn(() => import("./status.ts")),
  },
  doctor: {
    completions: { doctor: "Explain the chosen backend, catalog and settings" },
    load: () => loadInTurn(() => import("./doctor.ts")),
  },
  memory: {
    completions: {
      memory: "List the remembered facts",
      "memory edit": "Change a fact's text",
      "memory forget": "Remove a fact for good",
      "memory export": "Write the facts to a file",
      "memory import": "Add the facts of such a file",
    },
    load: () => loadInTurn(() => import("./memory.ts")),
  },
  review: {
    completions: { review: "Review this branch against the default one, or against a base that you name" },
    load: () => loadInTurn(() => import("./review.ts")),
  },
  settle: {
    completions: { settle: "Settle mutations whose outcome is unknown" },
    load: () => loadInTurn(() => import("./settle.ts")),
  },
  use: {
    completions: {
      "use cli": "Serve the tools from the tracedecay binary in this session",
      "use builtin": "Serve the tools from the built-in engine in this session",
      "use auto": "Prefer the binary where it is installed",
    },
    load: () => loadInTurn(() => import("./use.ts")),
  },
};
