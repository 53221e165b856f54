import { createHash } from "node:crypto";

/** 24 hex digits, as in TraceDecay's handles. Stored files and session entries are named by them. */
export const shortDigest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 24);
