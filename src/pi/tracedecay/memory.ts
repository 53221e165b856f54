import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { FactsFile } from "../../engine/features/memory/facts-file.ts";
import { ownCommandLine } from "../../process/own-code.ts";
import { runProgram, succeeded } from "../../process/run.ts";
import { loadInTurn } from "../../workspace/load-in-turn.ts";
import type { Host } from "../host.ts";
import { printable } from "../printable.ts";
import type { TracedecayService } from "./service.ts";

const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 2 ** 28;
const LISTED = 200;
const SHOWN_BEFORE_IMPORT = 8;
const SHOWN_CHARS = 100;
const USAGE = "Usage: /tracedecay memory [list [AFTER-ID] | edit ID [TEXT] | forget ID | export FILE | import FILE]";

type Action = (service: TracedecayService, rest: string) => Promise<string>;

const firstWord = (text: string) => /^(\S*)\s*(.*)$/s.exec(text.trim())?.slice(1) as [word: string, rest: string];

/** The built-in engine's facts, whichever backend serves the model. */
export async function run(service: TracedecayService, args: string): Promise<string> {
  const [name, rest] = firstWord(args);
  const action = ACTIONS.get(name || "list");
  return printable(action && (rest || action === list) ? await action(service, rest) : USAGE);
}

const list: Action = async (service, after) => {
  const args = { min_trust: 0, limit: LISTED, ...(after && { after_fact_id: after }) };
  const text = await service.askEngine("tracedecay_fact_store_list", args);
  return `${text.replace(/repeat the call with after_fact_id: "(.+)"/, "run /tracedecay memory list $1")}\n${USAGE}`;
};

const edit: Action = (service, rest) => {
  const [id, given] = firstWord(rest);
  const { host } = service.parts;
  return withFact(host, id, async ({ scope, content: before }) => {
    if (!given && !host.ctx.hasUI) return `With no UI, give the new text after the id. ${USAGE}`;
    const content = given || (await host.inDialogTurn(host.signal, () => host.ctx.ui.editor(`Edit ${id}`, before)));
    if (!content || content === before) return "The fact is as it was.";
    return service.askEngine("tracedecay_fact_store_update", { fact_id: id, memory_scope: scope, content });
  });
};

const forget: Action = (service, id) =>
  withFact(service.parts.host, id, ({ scope }) =>
    service.askEngine("tracedecay_fact_store_remove", { fact_id: id, memory_scope: scope }),
  );

const exportTo: Action = async ({ parts: { host } }, name) => {
  const file = resolve(host.cwd, name);
  if (existsSync(file)) return `${file} exists, and was left alone. Name a new file.`;
  const json = await engineMemory(host, ["export"]);
  writeFileSync(file, json, { flag: "wx", mode: 0o600 });
  return `Facts exported: ${(JSON.parse(json) as FactsFile).facts.length}, to ${file}.`;
};

/** The file may have come with a repository, so the user sees what it holds first. */
const importFrom: Action = async ({ parts: { host } }, name) => {
  const json = new TextDecoder().decode(readFileSync(resolve(host.cwd, name)));
  const { readFactsFile } = await loadInTurn(() => import("../../engine/features/memory/facts-file.ts"));
  const { facts } = readFactsFile(json);
  const users = facts.filter(({ scope }) => scope === "user").length;
  const shown = facts
    .slice(0, SHOWN_BEFORE_IMPORT)
    .map(({ scope, content }) => `${scope}: ${JSON.stringify(content).slice(0, SHOWN_CHARS)}`);
  const title = printable(
    [`Import ${facts.length} facts, ${users} of them for all your projects? They begin:`, ...shown].join("\n"),
  );
  const choose = (signal: AbortSignal) => host.ctx.ui.select(title, ["Cancel", "Import"], { signal });
  if (host.ctx.hasUI && (await host.inDialogTurn(host.signal, choose)) !== "Import") return "Nothing was imported.";
  return (await engineMemory(host, ["import", "-"], json)).trim();
};

const ACTIONS = new Map(Object.entries({ list, edit, forget, export: exportTo, import: importFrom }));

async function withFact(
  host: Host,
  id: string,
  work: (fact: FactsFile["facts"][number]) => Promise<string>,
): Promise<string> {
  const { facts }: FactsFile = JSON.parse(await engineMemory(host, ["export"]));
  const fact = facts.find(({ fact_id }) => fact_id === id);
  return fact ? work(fact) : `No fact has the id ${id}. /tracedecay memory lists them.`;
}

async function engineMemory({ cwd, signal }: Host, args: string[], input?: string): Promise<string> {
  const program = ownCommandLine();
  if (!program) throw new Error("The built-in engine needs Node 22.19 or later on PATH. Install it.");
  const options = { input, signal, timeoutMs: TIMEOUT_MS, maxOutputBytes: MAX_OUTPUT_BYTES };
  const result = await runProgram(program, ["memory", ...args, "--project", cwd], options);
  if (!succeeded(result)) throw new Error(result.stderr.trim() || `The engine did not finish (${result.ending}).`);
  return result.stdout;
}
