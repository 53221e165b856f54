// What the stand-ins for `codegraph` and `cgc` share. Importing it logs the call.
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const [state, verb, ...args] = process.argv.slice(2);
export const isSet = (flag) => existsSync(join(state, flag));

export async function waitWhileHeld() {
  while (isSet(`hold ${verb}`)) await sleep(25);
}

const { pid, env } = process;
appendFileSync(join(state, "calls"), `${JSON.stringify({ verb, args, pid, cwd: process.cwd(), env })}\n`);
