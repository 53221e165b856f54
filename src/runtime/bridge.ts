import PQueue from "p-queue";
import { withMeantKeys } from "../catalog/guessed-names.ts";
import type { Arguments } from "../catalog/types.ts";
import { checkArguments } from "../catalog/validate.ts";
import { type PageRequest, readSavedAnswer } from "../workspace/saved-answers.ts";
import type { Approver } from "./approval.ts";
import { type Backend, type Call, NotSent, type Reply, type Tool } from "./backend.ts";
import { bridgeArguments, callSchema } from "./call-schema.ts";
import { effectOf, refuseSelectors } from "./effect.ts";
import { CHARS_PER_TOKEN, fitToBudget, MAX_ANSWER_CHARS } from "./fit.ts";
import { type IssuerLog, Issuers } from "./issuers.ts";
import type { JsonObject } from "./json.ts";
import { type MutationSteps, mutate } from "./mutation.ts";
import { filesOf, Previews } from "./previews.ts";
import { ownRoute, routeCall } from "./route.ts";

const PARALLEL_CALLS = 4;

export interface BridgeHost {
  issuerLog: IssuerLog;
  holdFiles: MutationSteps["holdFiles"];
  toolsOf(backend: Backend): Tool[];
}

export interface Caller {
  cwd: string;
  signal: AbortSignal;
  approver: Approver;
  onProgress?: Call["onProgress"];
}

export interface Result {
  text: string;
  isError: boolean;
  /** Uncut, for scripts. */
  data?: JsonObject;
  /** The files that an edit changed, or that its preview would. */
  files?: string[];
}

/** Takes a call through its steps: validate, route, approve, run, fit. */
export class Bridge {
  readonly issuers: Issuers;
  readonly #host: BridgeHost;
  readonly #queue = new PQueue({ concurrency: PARALLEL_CALLS });
  readonly #previews = new Previews();

  constructor(host: BridgeHost) {
    this.#host = host;
    this.issuers = new Issuers(host.issuerLog);
  }

  /** Throws a message that the caller can correct itself from. */
  validate(tool: Tool, raw: unknown): Arguments {
    refuseSelectors(tool.entry, raw);
    return checkArguments(callSchema(tool), withMeantKeys(tool.entry, raw));
  }

  /** Throws when the call is stopped before it is sent. */
  async call(tool: Tool, raw: unknown, { cwd, signal, approver, onProgress }: Caller): Promise<Result> {
    const { entry, backend } = tool;
    const given = this.validate(tool, raw);
    const { args, project, budget } = splitArguments(tool, given);
    if (backend.verbatim) {
      const call = { entry, args, signal, route: ownRoute(cwd) };
      const reply = await (entry.read_only ? backend.send(call) : this.#run(tool, call, approver));
      return { text: [...(reply.notes ?? []), reply.text].join("\n"), isError: reply.outcome !== "answered" };
    }

    const { route, isForeign, note } = await routeCall({ tool, args, cwd, project, signal }, this.issuers);
    const saved = entry.read_only && "handle" in given && readSavedAnswer(route.root, given as unknown as PageRequest);
    const reply: Reply = saved
      ? { outcome: "answered", ...saved }
      : await this.#run(tool, { entry, args, route, signal, onProgress }, approver);
    const notes = [...(note && reply.outcome === "answered" ? [note] : []), ...(reply.notes ?? [])];
    const text = fitToBudget({ ...reply, notes }, entry, route.root, budget);
    // Both texts count: the fitted one may hold a new handle, the whole one the ids that were cut.
    this.issuers.remember({ ...reply, text: `${text}\n${reply.text}` }, isForeign ? route.directory : undefined);
    const data = { ...(reply.data ?? { text: reply.text }), ...(notes.length > 0 && { bridge_notes: notes }) };
    const files = entry.policy?.preview && reply.outcome === "answered" ? filesOf({ entry, args }, reply) : undefined;
    return { text, isError: reply.outcome !== "answered", data, files };
  }

  async #run(tool: Tool, call: Call, approver: Approver): Promise<Reply> {
    const enqueue = (work: () => Promise<Reply>) => {
      const start = async () => {
        if (call.signal.aborted) throw new NotSent(`${call.entry.name} was aborted before it was sent.`);
        return work();
      };
      return tool.backend.schedulesCalls ? start() : this.#queue.add(start);
    };
    const effect = effectOf(call.entry, call.args);
    if (effect === "mutation") {
      const { holdFiles, toolsOf } = this.#host;
      const settles = ({ entry }: Tool) => entry.policy?.settles && entry.group === tool.entry.group;
      const reconcileTool = toolsOf(tool.backend).find(settles)?.entry.name;
      return mutate(tool, call, { approver, previews: this.#previews, reconcileTool, holdFiles, enqueue });
    }
    // Said outright, so that a preview never rests on what we believe the tool's default to be.
    const args = effect === "preview" ? { ...call.args, dry_run: true } : call.args;
    const reply = await enqueue(() => tool.backend.send({ ...call, args }));
    if (effect === "preview" && reply.outcome === "answered") this.#previews.rememberPreview(call, reply);
    return reply;
  }
}

function splitArguments(tool: Tool, all: Arguments): { args: Arguments; project?: string; budget: number } {
  const ours = bridgeArguments(tool);
  const args = Object.fromEntries(Object.entries(all).filter(([key]) => !Object.hasOwn(ours, key)));
  const tokens = ours.max_tokens ? Number(all.max_tokens ?? Infinity) : Infinity;
  return {
    args,
    project: ours.project ? (all.project as string | undefined) : undefined,
    budget: Math.min(tokens * CHARS_PER_TOKEN, MAX_ANSWER_CHARS),
  };
}
