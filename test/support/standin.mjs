// A stand-in for the `tracedecay` binary, whose V2 generation is in no package registry. It holds no graph: it prints the
// list and help layouts for the 230 known tools, logs every call, and gives scripted replies.
//
//   node standin.mjs DIR <tracedecay arguments>
//
// DIR/state.json:  { version?, daemon?: "down", extraTools?: [name], replies?: { <short name>: Reply } }
// Reply:           { text?, data?, problem?, trailer?, stderr?, exit?, skipStdin?, hang? }
// DIR/log.jsonl:   one { argv, cwd, stdin, at } per call
import { spawn } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [dir, ...argv] = process.argv.slice(2);
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const state = existsSync(join(dir, "state.json")) ? readJson(join(dir, "state.json")) : {};
// Each stand-in is a build of its own, so a committed catalog never passes for its tools.
const build = `${state.version ?? "1.0.0-beta.59"}+${Buffer.from(dir).toString("hex").slice(-40)}`;
const short = (name) => name.replace(/^tracedecay_/, "").replaceAll("-", "_");
const FORMAT_ONLY = { type: "object", properties: { format: { type: "string", enum: ["markdown", "json"] } } };
const tools = [
  ...readJson(new URL("../fixtures/upstream-tools.json", import.meta.url)).tools,
  ...(state.extraTools ?? []).map((name) => ({ name })),
].map((tool) => ({ name: short(tool.name), core: tool.always_loaded, schema: tool.parameters ?? FORMAT_ONLY }));

// Filler of a realistic length: the real catalog is over 50,000 tokens.
const summary = (name) =>
  `Run the ${name.replaceAll("_", " ")} operation on the project graph and report what it covered.`;
const DETAIL =
  "Answers come from the generation that is being served, which can trail the working tree (see the freshness line). " +
  "An empty answer shows only that the index holds nothing.\n\nPass returned ids and cursors back unchanged: they are opaque, " +
  "and they belong to the project that issued them.";
const SELECTOR =
  "Names a registered project to answer from, in place of the active one.\nLeave it out for the current project. The id comes from " +
  "project_list or project_search,\nand an id that is not registered is refused (it never falls back to the active project).";
const FOOTER = [
  "Reserved flags: --args <json|-|@file|file> gives the whole arguments object,",
  "  --dry-run checks the arguments without a call, --json prints the raw result,",
  "  --project <path>, -h/--help.",
  "Per-key values starting with @ are read from that file.",
].join("\n");

const typeOf = (schema) => [schema.type].flat().find((type) => type && type !== "null") ?? "string";

function note(schema) {
  if (schema.enum) return `one of: ${schema.enum.filter((value) => value !== null).join(" | ")}`;
  if (typeof schema.const === "string") return `must be: ${schema.const}`;
  if (typeOf(schema) === "object") {
    return schema.required?.length
      ? `object with required keys: ${schema.required.join(", ")}`
      : "object, pass JSON via --args";
  }
  if (typeOf(schema) !== "array" || !schema.items?.type) return "";
  const item = typeOf(schema.items);
  return `array of ${item}s${item === "object" || item === "array" ? ", pass JSON via --args" : ""}`;
}

function example(schema) {
  if (schema.enum) return schema.enum[0];
  if (typeOf(schema) === "array") return [example(schema.items ?? {})];
  if (typeOf(schema) !== "object") return { boolean: true, integer: 10, number: 10 }[typeOf(schema)] ?? "<value>";
  const shown = Object.entries(schema.properties ?? {}).filter(
    ([key, value]) => schema.required?.includes(key) || ["array", "object"].includes(typeOf(value)),
  );
  return Object.fromEntries(shown.map(([key, value]) => [key, example(value)]));
}

function row([key, schema], required) {
  const bare = key.length % 5 === 0; // some real rows have no description
  const text =
    key === "project_selector"
      ? SELECTOR
      : bare
        ? ""
        : `The ${key.replaceAll("_", " ")} to use (checked by the daemon).`;
  const tail = text && note(schema) ? `${text} (${note(schema)})` : text || note(schema);
  return `  --${key.replaceAll("_", "-").padEnd(26)} ${typeOf(schema).padEnd(8)} ${required ? "required" : "optional"}  ${tail}`;
}

function help({ name, schema }) {
  const properties = Object.entries(schema.properties ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  const required = schema.required ?? [];
  const head = `tracedecay tool ${name}\n\n${summary(name)} ${DETAIL}\n`;
  if (!properties.length)
    return `${head}\n(no parameters)\n\nUsage: tracedecay tool ${name} [--json] [--project <path>]`;
  const usage = required.map((key) => ` --${key.replaceAll("_", "-")} <value>`).join("");
  const nested = properties.some(([, value]) => ["array", "object"].includes(typeOf(value)));
  const sample = `Example (whole MCP arguments object via stdin):\n  tracedecay tool ${name} --args - <<'JSON'\n  ${JSON.stringify(example(schema))}\n  JSON\n`;
  const rows = properties.map((entry) => row(entry, required.includes(entry[0])));
  return [
    head,
    `Usage: tracedecay tool ${name}${usage} [--key value]... [--json]\n`,
    "Parameters:",
    ...rows,
    "",
    ...(nested ? [sample] : []),
    FOOTER,
  ].join("\n");
}

function list() {
  const line = ({ name }) =>
    `  ${name.padEnd(32)}  ${summary(name).length > 90 ? `${summary(name).slice(0, 89)}…` : summary(name)}`;
  const rest = tools.filter((tool) => !tool.core).sort((a, b) => (a.name < b.name ? -1 : 1));
  const isInfo = ({ name }) => /^(work|workflow|multi_root)_/.test(name);
  const groups = {
    "always-loaded": tools.filter((tool) => tool.core),
    application: rest.filter((tool) => !isInfo(tool)),
    info: rest.filter(isInfo),
  };
  return [
    `Available tools (${tools.length}; TraceDecay ${build}), run \`tracedecay tool <name> --help\` for parameters, then\ncall it with --args - and JSON on stdin,\nor with --key value pairs\nfor simple values.\n`,
    ...Object.entries(groups).map(([label, members]) => `[${label}]\n${members.map(line).join("\n")}\n`),
    FOOTER,
  ].join("\n");
}

const STATUS = {
  project_root: process.cwd(),
  graph_statistics: { state: "observed", generation_id: "g1" },
  code_index_freshness: { status: "current" },
};
const DOWN =
  "Error: project route error (daemon_connect_down): could not connect to TraceDecay daemon endpoint 'daemon.sock'. " +
  "Run `tracedecay daemon start` or `tracedecay daemon install-service`.";

function answer(name, stdin) {
  const reply = state.replies?.[name] ?? {};
  if (reply.hang) {
    const stubborn = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 120000)";
    const child = spawn(process.execPath, ["-e", stubborn], { stdio: "ignore" });
    writeFileSync(join(dir, "pids.json"), JSON.stringify([process.pid, child.pid]));
    return {};
  }
  if (reply.exit && !reply.problem && !reply.text) return { stderr: reply.stderr, exit: reply.exit };
  const data = reply.problem
    ? { problem: reply.problem }
    : (reply.data ?? (/^(status|active_project)$/.test(name) ? STATUS : { answered: name }));
  const wantsJson = JSON.parse(stdin || "{}").format === "json";
  const text = reply.problem || wantsJson ? JSON.stringify(data) : (reply.text ?? `answer from ${name}`);
  if (!argv.includes("--json"))
    return { stdout: text, stderr: [reply.trailer, reply.stderr].filter(Boolean).join("\n"), exit: reply.exit };
  const content = [text, reply.trailer].filter(Boolean).map((block) => ({ type: "text", text: block }));
  return {
    stdout: JSON.stringify({ content, isError: Boolean(reply.problem), structuredContent: data }, null, 2),
    stderr: reply.stderr,
    exit: reply.exit,
  };
}

function run(stdin) {
  const [verb, second] = argv;
  if (verb === "--version") return { stdout: `tracedecay ${build}` };
  if (verb === "tool" && !second) return { stdout: list() };
  const tool = verb === "tool" ? tools.find(({ name }) => name === short(second)) : undefined;
  if (verb === "tool" && !tool) return { stderr: `Error: config error: unknown tool: '${second}'.`, exit: 1 };
  if (tool && (argv.includes("--help") || argv.includes("-h"))) return { stdout: help(tool) };
  const down = state.daemon === "down";
  if (verb === "daemon" && second === "status")
    return { stdout: `state: ${down ? "StoppedEnabled" : "RunningEnabled"}`, exit: down ? 1 : 0 };
  if (verb === "hook-pi-event") return {};
  if (down) return { stderr: DOWN, exit: 69 };
  if (tool) return answer(tool.name, stdin);
  if (verb === "status") return { stdout: JSON.stringify(STATUS, null, 2) };
  if (verb === "sync") return { stderr: `code-index reconciliation queued via daemon for ${process.cwd()}` };
  return { stderr: `error: unrecognized subcommand '${verb}'`, exit: 2 };
}

const readsStdin =
  (argv.includes("-") || argv[0] === "hook-pi-event") && !state.replies?.[short(argv[1] ?? "")]?.skipStdin;
let stdin = "";
if (readsStdin) for await (const chunk of process.stdin.setEncoding("utf8")) stdin += chunk;
appendFileSync(join(dir, "log.jsonl"), `${JSON.stringify({ argv, cwd: process.cwd(), stdin, at: Date.now() })}\n`);
const { stdout, stderr, exit = 0 } = run(stdin);
if (stdout) console.log(stdout);
if (stderr) console.error(stderr);
process.exitCode = exit;
