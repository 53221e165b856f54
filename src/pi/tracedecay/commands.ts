import type { TracedecayService } from "./service.ts";
import { SUBCOMMANDS } from "./subcommands.ts";

const COMPLETIONS = Object.fromEntries(
  Object.values(SUBCOMMANDS).flatMap(({ completions }) => Object.entries(completions)),
);

/** Returns false when another extension has the main command. */
export function addCommands(service: TracedecayService): boolean {
  const { host } = service.parts;
  host.addCommand("tracedecay-sync", {
    run: async () => (await service.backend()).sync(),
  });
  host.addCommand("tracedecay-version", {
    run: async () => (await service.backend()).version(),
  });
  return host.addCommand("tracedecay", {
    completions: COMPLETIONS,
    async run(args) {
      const name = args.split(/\s/)[0] || "status";
      const listed = Object.hasOwn(SUBCOMMANDS, name) ? SUBCOMMANDS[name] : undefined;
      if (!listed) return `Unknown argument "${args}". Try: ${Object.keys(COMPLETIONS).join(", ")}.`;
      return (await listed.load()).run(service, args.slice(name.length).trim());
    },
  });
}
