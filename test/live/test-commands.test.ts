/** Runs each form of test command with its real runner, if that is on the `PATH` or among Node's modules. */
import { spawnSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { FORMS } from "../engine/tools/review/command-forms.ts";
import { toolsOn } from "../engine/tools/shop.ts";
import { PACKAGE_ROOT } from "../support/project.ts";

const MODULES = [join(PACKAGE_ROOT, "node_modules"), ...(process.env.NODE_PATH?.split(delimiter) ?? [])];
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(VITEST|NODE_OPTIONS)/.test(name)));
const run = (command, cwd) => spawnSync("sh", ["-c", `${command} 2>&1`], { cwd, env, encoding: "utf8" });

test.for(FORMS.filter(({ command }) => command))("$name reaches the broken code", async (form, { skip }) => {
  const { module, shell = "true" } = form.needs;
  const modules = module && MODULES.find((folder) => existsSync(join(folder, module)));
  skip((module && !modules) || run(shell).status !== 0, "its runner is not installed");
  const tool = toolsOn(form.files);
  const [{ cwd, command }] = (await tool("affected", { files: [form.subject] })).data.commands;
  if (modules) symlinkSync(modules, join(tool.root, "node_modules"));
  const { status, stdout } = run(command, join(tool.root, cwd));
  expect(stdout).toContain("broke 42");
  expect(status).not.toBe(0);
});
