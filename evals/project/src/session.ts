import { loadRecord, saveRecord } from "./store.ts";

interface Session {
  user: string;
  expiresAt: number;
}

const LIFETIME_SECONDS = 900;

export function currentSession(id: string): Session | undefined {
  const session = loadRecord(id) as Session | undefined;
  return session && session.expiresAt < Date.now() ? renewSession(id, session.user) : session;
}

/** Gives a signed-in user more time. */
export function renewSession(id: string, user: string): Session {
  const session = { user, expiresAt: Date.now() + LIFETIME_SECONDS };
  saveRecord(id, session);
  return session;
}
