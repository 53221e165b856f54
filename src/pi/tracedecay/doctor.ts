import { dirname } from "node:path";
import { storeDirectory } from "../../workspace/home.ts";
import { PACKAGE_VERSION } from "../../workspace/package.ts";
import { allowedTools } from "../settings.ts";
import type { TracedecayService } from "./service.ts";
import { describeUnsettled } from "./settle.ts";

const RUNTIME = process.versions.bun ? `Bun ${process.versions.bun}` : `Node ${process.versions.node}`;

const listOf = (items: Iterable<string>): string => [...items].join(", ") || "none";

/** Why things are as they are: the backend, where its tools came from, and the settings in force. */
export async function run(service: TracedecayService): Promise<string> {
  await service.waitForTools("everyday");
  const { parts, chosen, report, taken, guard } = service;
  const { host, tools, engine, settings } = parts;
  const backend = await service.backend();
  const startFailure = await engine.checkStart();
  const served = service.served().map(({ entry }) => entry);
  const everyday = served.filter(({ policy }) => policy?.everyday).length;
  const mutating = served.filter(({ read_only }) => !read_only).length;
  const homes = new Set([storeDirectory("indexes"), storeDirectory("receipts")].map((store) => dirname(store)));
  return [
    `pi-tracedecay ${PACKAGE_VERSION}`,
    `Backend: ${backend.label} (${chosen.reason}), ${backend.status.state}`,
    `Program: ${await backend.version()}`,
    startFailure ?? `Built-in engine: starts, on ${RUNTIME}`,
    `Catalog: ${report?.origin ?? "still loading"}`,
    ...(report?.skipped ?? []).map(({ name, reason }) => `  Skipped ${name}: ${reason}`),
    `Tools: ${everyday} declared, ${served.length - everyday} deferred, ${mutating} need approval`,
    `tool_search: ${tools.activation.hasSearch ? "on" : 'off; name a deferred tool in "defaultTools" to reach it'}`,
    ...(taken.size > 0 ? [`Left to ${listOf(new Set(taken.values()))}: ${taken.size} tool names`] : []),
    ...(guard ? [`Guard: ${guard.state.isOn ? "on" : "off"} (${guard.state.reason})`] : []),
    `Settings: backend ${settings.backend}; allow ${listOf(allowedTools(host))}; exclude ${listOf(settings.exclude)}`,
    ...settings.problems.map((problem) => `  ${problem}`),
    `Stored in: ${listOf(homes)}`,
    ...describeUnsettled(host),
  ].join("\n");
}
