import type { CgcBackend } from "../../backends/cgc/backend.ts";
import { readRecord, updateRecord } from "../../backends/cgc/record.ts";
import type { Host } from "../host.ts";
import { printable } from "../printable.ts";
import { describeStatus } from "./describe.ts";

const CANCEL = "Cancel";
const INDEX_ONCE = "Index it now";
const INDEX_ALWAYS = "Index it now, and rebuild it when a session starts and files have changed";
const REBUILD = "Rebuild it";
const CANCELLED = "Cancelled. Nothing was changed.";

/** Answers `/cgc`. Each verb looks at the state first, and one that does not fit it only reports. */
export async function runCommand(host: Host, backend: CgcBackend, args: string): Promise<string> {
  const words = args.split(/\s+/).join(" ");
  switch (words) {
    case "":
    case "status":
      return showStatus(backend);
    case "index":
      return index(host, backend);
    case "sync":
      return sync(backend);
    case "rebuild":
    case "rebuild --yes":
      return rebuild(host, backend, words.endsWith("--yes"));
    case "auto on":
    case "auto off":
      updateRecord(backend.root, { autoSync: words === "auto on" });
      return describeAutoSync(backend.root);
    default:
      return `Unknown argument "${args}". Try: index, sync, rebuild, auto on, auto off.`;
  }
}

async function showStatus(backend: CgcBackend): Promise<string> {
  const status = await backend.check();
  const program = backend.version ? ` (cgc ${backend.version})` : "";
  return [describeStatus(status), `Workspace: ${backend.root}${program}`, describeAutoSync(backend.root)].join("\n");
}

const describeAutoSync = (root: string): string =>
  readRecord(root).autoSync
    ? "Automatic sync is on: a stale graph is deleted and rebuilt when a session starts. /cgc auto off stops that."
    : "Automatic sync is off. With /cgc auto on, a stale graph is deleted and rebuilt when a session starts.";

async function index(host: Host, backend: CgcBackend): Promise<string> {
  const status = await backend.check();
  if (status.state !== "unindexed") return describeStatus(status);
  if (host.ctx.hasUI) {
    const question = [
      `Index ${backend.root} with CodeGraphContext?`,
      "cgc copies its source into its database, and adds a .cgcignore file if there is none.",
      "It cannot update a graph: each later sync deletes this one and indexes every file again.",
    ];
    const choice = await ask(host, question, [INDEX_ONCE, INDEX_ALWAYS]);
    if (!choice) return CANCELLED;
    updateRecord(backend.root, { autoSync: choice === INDEX_ALWAYS });
  }
  return describeStatus(await backend.write("create"));
}

async function sync(backend: CgcBackend): Promise<string> {
  const status = await backend.check();
  return describeStatus(status.state === "stale" ? await backend.write("replace") : status);
}

async function rebuild(host: Host, backend: CgcBackend, isAgreed: boolean): Promise<string> {
  const status = await backend.check();
  if (!["corrupt", "stale", "ready"].includes(status.state)) return describeStatus(status);
  if (!isAgreed) {
    if (!host.ctx.hasUI) return "A rebuild deletes this workspace's graph first. To agree, run /cgc rebuild --yes.";
    const question = [
      `Rebuild the CodeGraphContext index of ${backend.root}?`,
      "Its graph is deleted first, and is incomplete until cgc has indexed every file again.",
    ];
    if (!(await ask(host, question, [REBUILD]))) return CANCELLED;
  }
  return describeStatus(await backend.write("replace"));
}

/** One of `choices`, or nothing if the user cancelled. */
async function ask(host: Host, question: string[], choices: string[]): Promise<string | undefined> {
  const answer = await host.inDialogTurn(host.signal, (signal) =>
    host.ctx.ui.select(printable(question.join("\n")), [CANCEL, ...choices], { signal, blockedKind: "permission" }),
  );
  return choices.find((choice) => choice === answer);
}
