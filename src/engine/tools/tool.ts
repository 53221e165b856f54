import type { CatalogEntry, SchemaObject } from "../../catalog/types.ts";
import type { Project } from "../model/project.ts";
import { choice } from "./schema.ts";

export interface Answer {
  /** All that the model reads. */
  text: string;
  /** Becomes `structuredContent`. */
  data: Record<string, unknown>;
  /** A preview with its secrets, for the user who approves it. Never for the model. */
  unmaskedDiff?: string;
}

export interface ToolContext {
  project: Project;
  /** The directory that the call came from. */
  cwd: string;
  /** Aborted when the caller no longer wants the answer. A tool that changes something finishes what it has begun. */
  signal: AbortSignal;
  /** Opens and refreshes the project around another directory. `rebuild` parses all anew and ends earlier views of it. */
  open(directory: string, options?: { rebuild?: boolean }): Promise<Project>;
}

/** `args` has passed the tool's schema. A handler throws a `Refusal` for a request that it cannot answer. */
export type Handler<Args> = (args: Args, context: ToolContext) => Answer | Promise<Answer>;

export interface Tool<Args = never> {
  /** What help prints, and so what the catalog holds. */
  spec: CatalogEntry;
  /** What its data is promised to hold. The library's types come from it, and a test holds the tool to it. */
  result?: SchemaObject;
  run: Handler<Args>;
  /** It needs only the list of files, their text and `symbolsIn`, so it does not wait for a long update of the index. */
  worksOnDraft?: boolean;
}

/** A folder's tools by full name. Each loads on demand, so that a call or a help page pays for one tool's code only. */
export type Family = Record<string, () => Promise<Tool>>;

/** `Args` is generated from `parameters` by `npm run generate`, which works before that type exists. */
export function defineTool<Args>({
  run,
  result,
  worksOnDraft,
  ...spec
}: CatalogEntry & Omit<Tool<Args>, "spec">): Tool<Args> {
  const tool = { spec, result, run, worksOnDraft };
  return spec.name.startsWith("tracedecay_") ? withFormat(tool) : tool;
}

/** As in TraceDecay, `format: "json"` makes the data the text. The tool itself never sees the argument. */
function withFormat<Args>({ spec, run, ...rest }: Tool<Args>): Tool<Args> {
  const properties = { ...spec.parameters.properties, format: choice("markdown", "json") };
  return {
    ...rest,
    spec: { ...spec, parameters: { ...spec.parameters, properties } },
    async run(given, context) {
      const { format, ...args } = given as Args & { format?: string };
      const answer = await run(args as Args, context);
      return format === "json" ? { ...answer, text: JSON.stringify(answer.data) } : answer;
    },
  };
}
