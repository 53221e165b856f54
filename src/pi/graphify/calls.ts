import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Output } from "../../backends/graphify/output.ts";
import { stringAt } from "../../runtime/json.ts";
import { pathInside } from "../../workspace/paths.ts";
import { isDirectory } from "../../workspace/project-root.ts";
import { commandsIn } from "../../workspace/shell-commands.ts";
import { toolPath } from "../tools/tool-path.ts";

/** What a tool call means for the graph. */
export type Use = "asks graph" | "searches broadly" | "other";

const QUESTIONS = new Set(["query", "path", "explain", "affected", "god-nodes"]);
/** Programs whose first operand is a pattern, and which search the working directory unless given a path. */
const PATTERN_SEARCHERS = new Set(["rg", "ag", "ack", "fd", "fdfind"]);

export function useOf(toolName: string, input: unknown, cwd: string, output: Output): Use {
  if (toolName.startsWith("mcp__graphify__")) return "asks graph";
  if (toolName === "bash") return useOfScript(stringAt(input, "command") ?? "", cwd, output);
  const path = toolPath(cwd, stringAt(input, "path") ?? ".");
  const isSearch = toolName === "grep" || toolName === "find";
  if ((isSearch || toolName === "read") && isGraphFile(path, output)) return "asks graph";
  return isSearch && isProjectFolder(path, output) ? "searches broadly" : "other";
}

/** A guess, which is enough: a wrong one costs or loses one line of advice. */
function useOfScript(script: string, start: string, output: Output): Use {
  let cwd = start;
  let use: Use = "other";
  for (const command of commandsIn(script)) {
    const [program = "", ...args] = command.words;
    const name = basename(program);
    if (name === "graphify" && QUESTIONS.has(args[0] ?? "")) return "asks graph";
    if (name === "cd") cwd = toolPath(cwd, args[0] ?? "~");
    const operands = args.filter((word) => !word.startsWith("-"));
    const pathsOf = (words: string[]) => words.map((word) => toolPath(cwd, word)).filter((path) => existsSync(path));
    if (name !== "graphify" && pathsOf(operands).some((path) => isGraphFile(path, output))) return "asks graph";

    const skipped = operandsBeforePaths(name, args);
    if (skipped === undefined) continue;
    const targets = pathsOf(operands.slice(skipped));
    if (targets.length === 0 && !command.readsPipe) targets.push(cwd);
    if (targets.some((path) => isProjectFolder(path, output))) use = "searches broadly";
  }
  return use;
}

/** How many operands come before the paths, or nothing if the command walks no folder. */
function operandsBeforePaths(name: string, args: string[]): number | undefined {
  const has = (flag: RegExp) => args.some((word) => flag.test(word));
  if (PATTERN_SEARCHERS.has(name)) return has(/^--files$/) ? 0 : 1;
  if (/^[ef]?grep$/.test(name) && has(/^(-[a-zA-Z]*[rR]|--recursive$)/)) return 1;
  if (name === "git" && args[0] === "grep") return 2;
  return name === "find" || name === "tree" || (name === "ls" && has(/^-[a-zA-Z]*R/)) ? 0 : undefined;
}

function isGraphFile(path: string, { folder }: Output): boolean {
  return /^(graph\.json|GRAPH_REPORT\.md|wiki(\/.*)?)$/.test(pathInside(folder, path) ?? "");
}

function isProjectFolder(path: string, { root, folder }: Output): boolean {
  if (!isDirectory(path) || pathInside(folder, path) !== undefined) return false;
  return pathInside(root, path)?.split("/").includes("node_modules") === false;
}
