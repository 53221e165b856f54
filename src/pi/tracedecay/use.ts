import { BACKEND_CHOICES } from "../../backends/choose.ts";
import { isBackendChoice } from "../settings.ts";
import { BACKEND_ENTRY, USE_COMMAND } from "./service.ts";
import type { Subcommand } from "./subcommands.ts";

export const run: Subcommand = async (service, choice) => {
  if (!isBackendChoice(choice)) return `Unknown backend "${choice}". Try: ${BACKEND_CHOICES.join(", ")}.`;
  await service.use(choice, USE_COMMAND);
  const record = { format: 1 as const, backend: choice };
  service.parts.host.appendEntry(BACKEND_ENTRY, record);
  const { label } = await service.backend();
  return `This session now uses ${label}. To keep that, set "tracedecay": {"backend": "${choice}"} in settings.json.`;
};
