import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { storeDirectory } from "../workspace/home.ts";
import { writeAtomically } from "../workspace/write-atomically.ts";
import { type Call, NotSent } from "./backend.ts";
import { changeOf } from "./effect.ts";
import { digestOf, parseObject, stringAt } from "./json.ts";

/** A mutation that was sent, or about to be, and whose outcome nobody has seen. One file each, so it outlives Pi. */
export interface Unsettled {
  file: string;
  tool: string;
  key: string | undefined;
  sentAt: string;
  /** The start of the arguments, for a person to recognise it by. */
  summary: string;
}

const SUMMARY_LENGTH = 300;

const directoryOf = (root: string): string => join(storeDirectory("pending"), digestOf(root));
const fileOf = ({ entry, args, route }: Call): string =>
  join(directoryOf(route.root), `${changeOf(entry, args, route)}.json`);

/** A record that cannot be read still counts, since the mutation behind it may have happened. */
function read(file: string): Unsettled {
  const record = parseObject(readFileSync(file, "utf8"));
  return {
    file,
    tool: stringAt(record, "tool") ?? "an unknown tool",
    key: stringAt(record, "idempotency_key"),
    sentAt: stringAt(record, "sent_at") ?? "an unknown time",
    summary: stringAt(record, "summary") ?? "",
  };
}

export function listUnsettled(root: string): Unsettled[] {
  const directory = directoryOf(root);
  const names = existsSync(directory) ? readdirSync(directory).filter((name) => name.endsWith(".json")) : [];
  return names.map((name) => read(join(directory, name))).sort((a, b) => a.sentAt.localeCompare(b.sentAt));
}

export const settle = ({ file }: Pick<Unsettled, "file">): void => rmSync(file, { force: true });

export function settleKey(root: string, key: unknown): void {
  for (const mutation of listUnsettled(root)) if (mutation.key !== undefined && mutation.key === key) settle(mutation);
}

/** Throws if the change is unsettled under another key, or under none. Says whether the call replays an unsettled one. */
export function checkUnsettled(call: Call, reconcileTool: string | undefined): boolean {
  const file = fileOf(call);
  if (!existsSync(file)) return false;
  const { key, sentAt } = read(file);
  if (key !== undefined && key === call.args.idempotency_key) return true;
  throw new NotSent(
    `Not sent: the same change went out at ${sentAt}, and its outcome is unknown. ${howToSettle(key, reconcileTool)}`,
  );
}

export function recordUnsettled(call: Call): Pick<Unsettled, "file"> {
  const file = fileOf(call);
  const record = {
    format: 1,
    tool: call.entry.name,
    root: call.route.root,
    idempotency_key: stringAt(call.args, "idempotency_key"),
    sent_at: new Date().toISOString(),
    summary: JSON.stringify(call.args).slice(0, SUMMARY_LENGTH),
  };
  writeAtomically(file, JSON.stringify(record));
  return { file };
}

export function howToSettle(key: string | undefined, reconcileTool: string | undefined): string {
  const byUser = "ask the user to settle it with /tracedecay settle";
  if (key === undefined) {
    return `It has no idempotency key. To reconcile, check with a read-only tool whether it took effect, then ${byUser}.`;
  }
  const byTool = reconcileTool ? `call ${reconcileTool} with that key, ` : "";
  return (
    `Its idempotency_key is ${JSON.stringify(key)}. To reconcile, repeat the call with that same key (which cannot ` +
    `apply it twice), ${byTool}or ${byUser}. Do not send it under a new key.`
  );
}
