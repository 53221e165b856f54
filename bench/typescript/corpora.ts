import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commitAll, scratch, unpacked } from "../lib/corpus.ts";

/**
 * A fresh repository of published sources. `zod@4.1.12` takes the package's `src/` and `express@5.1.0:lib` another
 * folder. Several, joined by `+`, become the packages of a workspace.
 */
export function checkOut(spec: string): string {
  const root = scratch("corpus");
  const packages = spec.split("+");
  for (const [index, each] of packages.entries()) {
    const [name = each, folder] = each.split(":");
    const target = packages.length === 1 ? root : join(root, "packages", String(index));
    cpSync(unpacked(name, folder), target, { recursive: true });
  }
  if (packages.length > 1) writeFileSync(join(root, "package.json"), JSON.stringify({ workspaces: ["packages/*"] }));
  commitAll(root);
  return root;
}
