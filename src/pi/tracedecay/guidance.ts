import type { TracedecayService } from "./service.ts";

const MAX_FAMILIES = 14;

const ROUTES: { need: string; tools: string[] }[] = [
  { need: "where to start", tools: ["context"] },
  { need: "a symbol", tools: ["find_exact_symbol", "search"] },
  { need: "its code", tools: ["source_outline", "source_body"] },
  { need: "before changing it", tools: ["callers", "impact"] },
  { need: "tests to run", tools: ["affected"] },
];

/** The system prompt's section. It changes only with the backend or its availability, so caching holds. */
export function guidanceFor(service: TracedecayService): string | undefined {
  const { current: backend, parts } = service;

  if (!backend || service.served().length === 0) return undefined;
  const { state } = backend.status;
  if (state === "unavailable" && backend === parts.engine) {
    return "The code graph's engine could not start, so use read, grep and bash. /tracedecay doctor tells the user why.";
  }
  if (state === "unavailable") {
    return (
      "TraceDecay was unavailable at the last check, so use read, grep and bash. The stop may be deliberate: leave " +
      "it as it is. `tracedecay daemon status` shows its state."
    );
  }
  if (state === "unindexed") {
    return "This directory has no code graph. Read-only tracedecay_* tools work on an indexed project, given as `project` (a path).";
  }

  const active = new Set(parts.host.pi.getActiveTools());
  const works = (name: string) => active.has(name) && parts.tools.get(name) !== undefined;
  const routes = ROUTES.flatMap(({ need, tools: shortNames }) => {
    const names = shortNames.map((name) => `tracedecay_${name}`).filter(works);
    return names.length > 0 ? `- ${need}: ${names.join(", ")}` : [];
  });
  if (routes.length === 0) return undefined;

  const listed = service.families.slice(0, MAX_FAMILIES).join("; ");
  return [
    "To find or understand code, ask the code graph before you search or read widely:",
    ...routes,
    "Pass ids and cursors back unchanged. An empty answer is not proof of absence. Every read takes `project`, " +
      "the path of another project.",
    ...(parts.tools.activation.hasSearch && listed
      ? [`tool_search loads more tracedecay_* tools (${listed}). Changes ask the user first.`]
      : []),
    `In a shell, for reads only: ${backend.shellCommand} tool <name> --args -`,
  ].join("\n");
}
