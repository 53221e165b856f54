/** What a user can do when the system refuses a write. */
const SQLITE_FULL = 13;

/** What the user must do about a failed write, as the start of a sentence. */
export function remedyFor(error: unknown): string {
  const { code = "", errcode } = error as { code?: string; errcode?: number };
  if (code === "ENOSPC" || code === "EDQUOT" || errcode === SQLITE_FULL) return "The disk is full: free some space";
  return ["EACCES", "EPERM", "EROFS"].includes(code) ? "Make that path writable" : "Remove the cause";
}
