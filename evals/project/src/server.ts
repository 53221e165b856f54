import { pickHandler } from "./dispatch.ts";
import { currentSession } from "./session.ts";

export function serve(path: string, sessionId: string, grams: number): string {
  const session = currentSession(sessionId);
  return session ? pickHandler(path)(session.user, grams) : "401";
}
