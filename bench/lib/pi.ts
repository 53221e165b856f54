import { join } from "node:path";
import { packagePath } from "../../src/workspace/package.ts";
import { writeLauncher } from "../../test/support/launcher.ts";
import { scratch } from "./corpus.ts";

/** Options for the real `pi` with this package. Runs that share them share their caches. */
export const withPackage = (cwd: string, env: Record<string, string> = {}) => ({
  cwd,
  extensions: [packagePath("")],
  env: { PI_TRACEDECAY_HOME: scratch("home"), ...env },
});

/** The stand-in for `tracedecay`, with its 230 tools. `prelude` is shell code that runs first. */
export const standin = (prelude = ""): string =>
  writeLauncher(join(scratch("standin"), "tracedecay"), "standin.mjs", prelude);

/** Waits until the catalog is whole, and so cached. */
export async function catalogLoaded(pi: { command(line: string): Promise<{ notifications: { message: string }[] }> }) {
  const isLoading = async () =>
    (await pi.command("/tracedecay doctor")).notifications.some(({ message }) => message.includes("still loading"));
  while (await isLoading()) await new Promise((done) => setTimeout(done, 1000));
}
