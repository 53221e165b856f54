import { SCRIPTED } from "./pi.ts";
import { ARMS, type Judged, type Live, type Run } from "./results.ts";

const COLUMNS = [
  "Scenario",
  "Package",
  "Answer rules",
  "Route rules",
  "Calls",
  "Tokens in",
  "Tokens out",
  "Judge, of 12",
];
const DRY_RUN = "This is a dry run with a scripted model. It shows that the runner works and measures nothing.";

const row = (cells: (string | number)[]): string => `| ${cells.join(" | ")} |`;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function renderReport({ model, runs, skipped }: Live, judged: Judged | undefined): string {
  const isReal = model !== SCRIPTED;
  const verdictOf = (run: Run) => judged?.verdicts[runs.indexOf(run)];

  function figures(group: Run[]) {
    const held = (isAboutAnswer: boolean) => {
      const checks = group
        .flatMap((run) => run.checks)
        .filter(({ rule }) => ("answer" in rule || "file" in rule) === isAboutAnswer);
      return `${checks.filter((check) => check.holds).length}/${checks.length}`;
    };
    const tokens = (key: keyof Run["tokens"]) => (isReal ? sum(group.map((run) => run.tokens[key])) : "-");
    const scores = group
      .map(verdictOf)
      .flatMap((each) => (each && "reason" in each ? each.correctness + each.grounding + each.economy : []));
    const score = scores.length > 0 && judged?.model !== SCRIPTED ? (sum(scores) / scores.length).toFixed(1) : "-";
    return [
      held(true),
      held(false),
      sum(group.map((run) => run.calls.length)),
      tokens("input"),
      tokens("output"),
      score,
    ];
  }

  // A failed run is cheap, and would look like a saving.
  const failed = new Set(runs.filter((run) => run.error).map((run) => run.scenario));
  const compared = runs.filter((run) => !failed.has(run.scenario));
  const faults = runs.flatMap((run) => {
    const verdict = verdictOf(run);
    const error = run.error ?? (verdict && "error" in verdict ? verdict.error : undefined);
    return error ? `- ${run.scenario}, ${run.arm}: ${error.replace(/\s+/g, " ")}` : [];
  });
  return [
    "# Evals",
    "",
    isReal ? `Model: ${model}. Judge: ${judged?.model ?? "none"}. Each row is one run.` : DRY_RUN,
    "",
    row(COLUMNS),
    row(COLUMNS.map(() => "---")),
    ...compared.map((run) => row([run.scenario, run.arm, ...figures([run])])),
    ...ARMS.map((arm) => row(["**All**", arm, ...figures(compared.filter((run) => run.arm === arm))])),
    ...(faults.length > 0 ? ["", "Failed, and left out of the figures:", "", ...faults] : []),
    ...(skipped.length > 0 ? ["", `Skipped, as graphify is not on PATH: ${skipped.join(", ")}.`] : []),
    "",
  ].join("\n");
}
