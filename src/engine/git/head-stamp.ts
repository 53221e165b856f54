/** Tells whether HEAD has moved, without starting git. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findCheckout } from "../../workspace/checkout.ts";
import { stampAt } from "../base/stamp.ts";

/** Equal stamps mean the same commit. An empty one vouches for nothing, and outside a repository there is none. */
export function headStampOf(root: string): string | undefined {
  const checkout = findCheckout(root);
  if (!checkout) return undefined;
  const { gitDir, commonDir } = checkout;
  const head = textOf(join(gitDir, "HEAD"));
  const branch = /^ref: (refs\/heads\/.+)/.exec(head)?.[1];
  const tip = branch ? textOf(join(commonDir, branch)) : head;
  if (tip) return tip.startsWith("ref:") ? "" : tip;
  const lists = [join(commonDir, "packed-refs"), ...[gitDir, commonDir].map((at) => join(at, "reftable/tables.list"))];
  const stamps = lists.map((file) => stampAt(file));
  return stamps.includes("") ? "" : [head, ...stamps].join();
}

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
