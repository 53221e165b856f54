import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { generate } from "./generate.ts";

const USAGE = `Usage: npm run generate -- [--bin PATH] [--schemas FILE] [--out DIR] [--check]

With no option: reads the built-in engine's tools, and writes the files of every catalog.
  --bin PATH      Read the tools of this tracedecay binary into catalog/tracedecay.json
  --schemas FILE  Read them from the schemas.json of TraceDecay's own Pi extension
  --out DIR       Write under DIR, and leave this repository as it is
  --check         Write nothing, and fail if a file is stale`;

async function main(): Promise<number> {
  const { values } = parseArgs({
    options: {
      bin: { type: "string" },
      schemas: { type: "string" },
      out: { type: "string" },
      check: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const empty = Object.entries(values).find(([, value]) => value === "");
  if (empty) throw new Error(`--${empty[0]} needs a path.`);
  const { report, stale } = await generate({ ...values, out: values.out && resolve(values.out) });
  console.log(report);
  if (!values.check || stale.length === 0) return 0;
  console.error(
    `Stale: ${stale.join(", ")}\nRun the same \`npm run generate\` without --check, and commit the result.`,
  );
  return 1;
}

try {
  process.exitCode = await main();
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  console.error(`Error: ${message}${code?.startsWith("ERR_PARSE_ARGS") ? `\n\n${USAGE}` : ""}`);
  process.exitCode = 1;
}
