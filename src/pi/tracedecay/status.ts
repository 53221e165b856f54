import { describeUnsettled } from "./settle.ts";
import type { Subcommand } from "./subcommands.ts";

export const run: Subcommand = async (service) => {
  const backend = await service.backend();
  const project = await backend.describeProject();
  return [`${backend.label}: ${backend.status.state}`, project, ...describeUnsettled(service.parts.host)].join("\n");
};
