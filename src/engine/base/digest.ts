import { hash } from "node:crypto";

export const digest = (data: string | Uint8Array): string => hash("sha256", data).slice(0, 20);
