import type { Family } from "../tool.ts";

export const CONVERSATIONS: Family = {
  tracedecay_message_search: async () => (await import("./message-search.ts")).messageSearch,
  tracedecay_sessions_for: async () => (await import("./sessions-for.ts")).sessionsFor,
};
