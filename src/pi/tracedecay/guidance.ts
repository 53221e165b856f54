import type { TracedecayService } from "./service.ts";

const MAX_FAMILIES = 14;

const ROUTES: [need: string, tools: string[]][] = [
  ["how something works, or where to start", ["context"]],
  ["a symbol", ["find_exact_symbol", "search"]],
  ["its code", ["source_outline", "source_body"]],
  ["who calls what", ["callers", "callees"]],
  ["before changing it", ["impact"]],
  ["tests to run", ["affected"]],
];

/** The system prompt's section. It changes only with the backend or its availability, so caching holds. */
export function guidanceFor(service: TracedecayService): string | undefined {
  const { current: backend, parts } = service;

  if (!backend || service.served().length === 0) return undefined;
  const { state } = backend.status;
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
  const routes = ROUTES.flatMap(([need, shortNames]) => {
    const names = shortNames.map((name) => `tracedecay_${name}`).filter(works);
    return names.length > 0 ? `- ${need}: ${names.join(", ")}` : [];
  });
  if (routes.length === 0) return undefined;

  const listed = service.families.slice(0, MAX_FAMILIES).join("; ");
  return [
    "For questions about code that you have not located yet, ask the code graph before you search or read widely:",
    ...routes,
    "Pass returned ids, cursors and handles back unchanged. An empty answer is not proof of absence. Read-only tools " +
      "take `project` (a path) to ask about another project.",
    ...(parts.tools.activation.hasSearch && listed
      ? [`tool_search loads more tracedecay_* tools (${listed}). Those that change things ask the user first.`]
      : []),
    `In a shell, for reads only: ${backend.shellCommand} tool <name> --args - (JSON on stdin).`,
  ].join("\n");
}
