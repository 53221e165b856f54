/**
 * Time and memory on a repository that grows to over 50,000 files of real code.   tsx bench/scale.ts
 * Warm figures are medians of five. `impact` and `context` are asked after a pause, with nothing changed.
 */
import { appendFileSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratch, unpacked } from "./lib/corpus.ts";
import { product } from "./lib/engines.ts";
import { measureCommands, timed, warmMedian } from "./lib/measure.ts";
import { oneDecimal, script } from "./lib/script.ts";
import { firstAnswer, openSession } from "./lib/session.ts";
import { ADDED_NAMES, declarationOf, QUESTIONS } from "./lib/workload.ts";

/** Each step adds packages, with the folder that holds their sources, to those before it. */
const STEPS = [
  { "rxjs@7.8.2": "src", "zod@4.1.12": "src", "three@0.180.0": "src", "effect@3.18.4": "src" },
  { "phaser@3.90.0": "src", "cloudflare@5.1.0": "src", "maplibre-gl@5.7.0": "src" },
  {
    "@cesium/engine@20.0.1": "Source",
    "monaco-editor@0.52.2": "esm",
    "matrix-js-sdk@38.0.0": "src",
    "core-js@3.45.1": "modules",
    "@openui5/sap.m@1.140.0": "src",
    "@openui5/sap.ui.core@1.140.0": "src",
  },
  // Very many small files.
  {
    "@mui/icons-material@5.16.7": "esm",
    "@mui/icons-material@5.15.0": "esm",
    "@mui/icons-material@5.14.0": "esm",
    "@mui/icons-material@5.13.7": "esm",
    "date-fns@2.30.0": "esm",
    "@heroicons/react@2.1.5": "24",
  },
];
const EDITED = "rxjs@7.8.2/src/internal/util/isFunction.ts";
const SUBJECTS = ["identity", "noop", "pipe", "isFunction", "arrRemove", "isPromise"].map(
  (name) => `rxjs@7.8.2/src/internal/util/${name}.ts#${name}`,
);
/** Cost per megabyte of source at the largest size may be this many times that at the smallest. */
const MAX_GROWTH = 1.5;
const LIMITS = { files: 50_000, megabytes: 2000, impactMs: 50, earlyShare: 0.1 };
/** Longer than a scan is trusted by itself. */
const PAUSE_MS = 1200;

async function measure(directory: string, step: number) {
  const early = (await firstAnswer(directory, "tracedecay_context", { task: QUESTIONS[0] })).milliseconds;
  const engine = product();
  const cold = await measureCommands(engine, directory, [["sync"]]);
  const session = openSession(engine, directory);
  const impactOf = (id = "") => timed(() => session.call("tracedecay_impact", { node_id: id, max_depth: 2 }));
  const afterPause = async (tool: string, args: object) => {
    await sleep(PAUSE_MS);
    return timed(() => session.call(tool, args, { rescan: false }));
  };
  const afterChange = (prefix: string, change: (name: string) => string) =>
    warmMedian(ADDED_NAMES, (name) => {
      const unique = `${prefix}${step}${name}`;
      return impactOf(`${change(unique)}#${unique}`);
    });
  try {
    const first = await impactOf(SUBJECTS[0]);
    const impact = await warmMedian(SUBJECTS, (id) => afterPause("tracedecay_impact", { node_id: id, max_depth: 2 }));
    const context = await warmMedian(QUESTIONS, (task) => afterPause("tracedecay_context", { task }));
    const edit = await afterChange("edit", (name) => {
      appendFileSync(join(directory, EDITED), declarationOf(name));
      return EDITED;
    });
    const newFile = await afterChange("file", (name) => {
      writeFileSync(join(directory, `${name}.ts`), declarationOf(name));
      return `${name}.ts`;
    });
    const { files, bytes } = await session.call<{ files: number; bytes: number }>("tracedecay_status", {});
    return { files, size: bytes / 1e6, cold, early, first, warm: { impact, context, edit, newFile } };
  } finally {
    session.close();
  }
}

await script("scale", async () => {
  const directory = scratch("scale");
  const rows = [];
  console.log(
    "| Files | Source MB | Index s | Peak MB | First context ms | New process ms | impact ms | context ms | Edit ms | New file ms |",
  );
  for (const [step, packages] of STEPS.entries()) {
    for (const [spec, folder] of Object.entries(packages)) {
      cpSync(unpacked(spec, folder), join(directory, spec), { recursive: true });
    }
    const row = await measure(directory, step);
    const rounded = [row.cold.megabytes, row.early, row.first, ...Object.values(row.warm)].map(Math.round);
    console.log(
      `| ${[row.files, oneDecimal(row.size), oneDecimal(row.cold.milliseconds / 1000), ...rounded].join(" | ")} |`,
    );
    rows.push(row);
  }
  const [small, large] = [rows[0], rows.at(-1)] as [(typeof rows)[0], (typeof rows)[0]];
  const code = large.size / small.size;
  const time = large.cold.milliseconds / small.cold.milliseconds;
  const memory = large.cold.megabytes / small.cold.megabytes;
  const holds =
    large.files >= LIMITS.files && large.cold.megabytes < LIMITS.megabytes && large.warm.impact < LIMITS.impactMs;
  return {
    ok:
      holds && large.early < large.cold.milliseconds * LIMITS.earlyShare && Math.max(time, memory) <= code * MAX_GROWTH,
    summary: `${oneDecimal(code)}x the code takes ${oneDecimal(time)}x the time and ${oneDecimal(memory)}x the memory; at ${large.files} files ${Math.round(large.cold.megabytes)} MB, a first context of ${Math.round(large.early)} ms and a warm impact of ${Math.round(large.warm.impact)} ms`,
  };
});
