import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startPi } from "./pi-driver.mjs";
import { PACKAGE_ROOT, scratch } from "./project.ts";

export const allowOnce = (dialog) => dialog.options[1];
export const deny = (dialog) => dialog.options[0];

/** Options for a real Pi with this package. `declare` loads deferred tools first, as a search would. */
export function withPackage({ home = scratch("home"), declare = [], others = [], env = {}, ...options }) {
  return {
    ...options,
    extensions: [...others, PACKAGE_ROOT, join(PACKAGE_ROOT, "test/support/tool-probe.mjs")],
    env: { PI_TRACEDECAY_HOME: home, PROBE_TOOLS: declare.join(","), ...env },
  };
}

/** A Pi that is stopped after the test, which fails if Pi reported an extension error. */
export async function piForTest(options) {
  const pi = await startPi(withPackage(options));
  onTestFinished(async () => {
    await pi.stop();
    expect(pi.errors).toEqual([]);
  });
  return pi;
}

/** What a slash command showed. */
export const said = async (pi, line, options?) =>
  (await pi.command(line, options)).notifications.map(({ message }) => message).join("\n");

export const requestSize = ({ chars }) => chars.systemPrompt + chars.tools;

function processes() {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" });
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +([^Z\s]\S*) +(.*)$/gm)].map(([, pid, parent, , args]) => ({
    pid: Number(pid),
    parent: Number(parent),
    args,
  }));
}

export const isAlive = (pid) => processes().some((process) => process.pid === pid);
export const childrenOf = (pid) => processes().filter(({ parent }) => parent === pid);
export const processesNaming = (text) => processes().filter(({ args }) => args.includes(text));
