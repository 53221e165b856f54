import { onTestFinished, vi } from "vitest";
import { CliBackend } from "../../src/backends/cli/backend.ts";
import { TracedecayCommand } from "../../src/backends/cli/command.ts";
import { knownEntries } from "../../src/catalog/known.ts";
import { Bridge } from "../../src/runtime/bridge.ts";
import { repository, scratch } from "./project.ts";
import { standin } from "./standin.ts";

// Not the committed catalog, which changes with each upgrade of TraceDecay.
const ENTRIES = new Map(knownEntries().map((entry) => [entry.name, entry]));
export const entryOf = (name) => ENTRIES.get(`tracedecay_${name}`);

/** The bridge and the CLI backend in this process, with the stand-in as a real child and a scripted user. */
export function bridgeToStandin({ cwd = repository({ "a.ts": "one\n" }), prelude = "", timeoutMs = 60_000 } = {}) {
  vi.stubEnv("PI_TRACEDECAY_HOME", scratch("home"));
  const cli = standin(prelude);
  const signal = new AbortController().signal;
  const told = [];
  const tellUser = (message) => told.push(message);
  const session = { cwd, signal, background: (task) => task(), statusChanged() {}, tellUser };
  const backend = new CliBackend(new TracedecayCommand(cli.bin, timeoutMs), session);
  onTestFinished(() => backend.close());

  const records = [];
  const held = [];
  const newBridge = () =>
    new Bridge({
      issuerLog: { read: () => records, append: (record) => records.push(record) },
      holdFiles(paths, work) {
        held.push(...paths);
        return work();
      },
      toolsOf: () => [{ entry: entryOf("source_edit_reconcile"), backend }],
    });
  let bridge = newBridge();
  const user = { decision: "once", allowed: [], asked: [] };
  const ask = async (request) => {
    user.asked.push(request);
    return user.decision;
  };
  const approver = {
    grants: new Set(),
    allows: (tool) => user.allowed.includes(tool),
    inTurn: (_signal, decide) => decide(ask),
  };
  const call = (name, args, options = {}) =>
    bridge
      .call({ entry: { ...entryOf(name), ...options.entry }, backend }, args, { cwd, signal, approver, ...options })
      .catch((error) => ({ text: error.message, isError: true }));
  const restart = () => {
    bridge = newBridge();
  };
  return { cwd, cli, backend, user, approver, records, held, told, call, restart };
}
