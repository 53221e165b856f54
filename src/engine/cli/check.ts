/** `pi-tracedecay check`: the breaks of a branch or of the staged work, with an exit code for CI and pre-commit. */
import { randomUUID } from "node:crypto";
import { refusalOf } from "../api/document.ts";
import type { Engine, Request } from "../api/engine.ts";
import type { Break } from "../features/review/break.ts";
import { type Comparison, compareVersions } from "../features/review/compare.ts";
import { sinceFork, uncommitted } from "../features/review/versions.ts";
import { Git } from "../git/repository.ts";
import { allClear, comparisonData, countsOf } from "../tools/review/change-lines.ts";
import { oneLine, placeOf, sentenceOf } from "../tools/review/guard-note.ts";
import { textOf } from "../tools/shared/format.ts";
import { print, printError, printJson } from "./output.ts";

export interface CheckOptions {
  base?: string;
  isStaged: boolean;
  wantsJson: boolean;
}

const EXIT = { clean: 0, broken: 1, unknown: 2 };

export async function compareForCheck(engine: Engine, request: Request, { base, isStaged }: CheckOptions) {
  return engine.inspect(request, async ({ project, signal }) => {
    const git = new Git(project.root, signal);
    return compareVersions(
      project,
      git,
      await (isStaged ? uncommitted(git, { stagedOnly: true }) : sinceFork(git, base)),
    );
  });
}

/** Returns the exit code. */
export async function printCheck(comparing: Promise<Comparison>, { wantsJson }: CheckOptions): Promise<number> {
  let comparison: Comparison;
  try {
    comparison = await comparing;
  } catch (error) {
    const { code, message } = refusalOf(error);
    const advice = message.replace(/(with |another )base_ref/, "$1BASE").replace("staged_only", "--staged");
    printError(`Error: nothing was checked (${code}): ${advice}`);
    return EXIT.unknown;
  }
  const { breaking, not_compared } = comparisonData(comparison);
  if (wantsJson) printJson({ breaking, not_compared });
  else if (process.env.GITHUB_ACTIONS === "true") print(forActions(comparison));
  else print(reportOf(comparison));
  return breaking.some(({ certain }) => certain) ? EXIT.broken : EXIT.clean;
}

/** A line for each place, in the form that editors and terminals link. */
function reportOf(comparison: Comparison): string {
  const { title, breaking, files, notCompared } = comparison;
  const linesOf = (found: Break) =>
    found.sites.map((site) => `${placeOf(site)}: ${found.certain ? "error" : "possible"}: ${sentenceOf(found)}`);
  return textOf(
    `${title}: ${countsOf(comparison)}.`,
    breaking.flatMap(linesOf),
    breaking.length === 0 && files.length > 0 && allClear(comparison),
    notCompared.map(({ path, reason }) => oneLine(`Not compared in full: ${path} ${reason}.`)),
  );
}

/** The runner obeys commands that it finds in any output, so it is told to ignore the report, which quotes the repository. */
function forActions(comparison: Comparison): string {
  const token = randomUUID();
  const annotations = comparison.breaking.flatMap((found) =>
    found.sites.map(({ file, line }) => {
      const place = `file=${escaped(file, /[%\r\n:,]/g)},line=${line},title=pi-tracedecay`;
      return `::${found.certain ? "error" : "warning"} ${place}::${escaped(sentenceOf(found), /[%\r\n]/g)}`;
    }),
  );
  return textOf(`::stop-commands::${token}`, reportOf(comparison), `::${token}::`, annotations);
}

const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
