import { languageOf } from "../../languages/registry.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { Role } from "./page/data.ts";

export function roleOfFile(path: string): Role {
  if (isTestPath(path)) return "test";
  return languageOf(path)?.tier === "data" ? "data" : "code";
}
