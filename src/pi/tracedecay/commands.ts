import { loadInTurn } from "../../workspace/load-in-turn.ts";
import { isBackendChoice } from "../settings.ts";
import type { TracedecayService } from "./service.ts";

export const BACKEND_ENTRY = "pi-tracedecay.backend";
export const USE_COMMAND = "/tracedecay use";

const COMPLETIONS = {
  doctor: "Explain the chosen backend, catalog and settings",
  settle: "Settle mutations whose outcome is unknown",
  "use cli": "Serve the tools from the tracedecay binary in this session",
  "use builtin": "Serve the tools from the built-in engine in this session",
  "use auto": "Prefer the binary where it is installed",
};

/** Returns false when another extension has the main command. */
export function addCommands(service: TracedecayService): boolean {
  const { host } = service.parts;
  host.addCommand("tracedecay-sync", {
    description: "Bring the code graph up to date",
    run: async () => (await service.backend()).sync(),
  });
  host.addCommand("tracedecay-version", {
    description: "Show the version of the program behind the code graph",
    run: async () => (await service.backend()).version(),
  });
  return host.addCommand("tracedecay", {
    description: "Show the code graph's status; also doctor, settle and use",
    completions: COMPLETIONS,
    async run(args) {
      const [verb, choice] = args.split(/\s+/);
      if (verb === "use" && isBackendChoice(choice)) {
        await service.use(choice, USE_COMMAND);
        const record = { format: 1 as const, backend: choice };
        host.appendEntry(BACKEND_ENTRY, record);
        return `This session now uses ${(await service.backend()).label}. To keep that, set "tracedecay": {"backend": "${choice}"} in settings.json.`;
      }
      if (verb === "doctor") return (await loadInTurn(() => import("./doctor.ts"))).doctor(service);
      const { describeUnsettled, settleWithUser } = await loadInTurn(() => import("./settle.ts"));
      if (verb === "settle") return settleWithUser(host, args.slice(verb.length).trim());
      if (verb && verb !== "status") return `Unknown argument "${args}". Try: ${Object.keys(COMPLETIONS).join(", ")}.`;
      const backend = await service.backend();
      const project = await backend.describeProject();
      return [`${backend.label}: ${backend.status.state}`, project, ...describeUnsettled(host)].join("\n");
    },
  });
}
