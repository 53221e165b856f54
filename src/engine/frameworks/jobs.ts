/** Jobs and events that are classes: `DredgeJob.perform_later`, `Dredge::dispatch()`, `publishEvent(new Moored())` */
import type { Framework } from "./api/framework.ts";
import { asSymbol, calledOn, handedTo } from "./api/job-shapes.ts";
import { defines, type Shape, uses } from "./api/name-rules.ts";
import { decorator, everyCall } from "./api/name-shapes.ts";

const RUBY = { languages: ["ruby"] };
const PHP = { languages: ["php"] };
const JVM = { languages: ["java", "kotlin"] };
const DISPATCH = "dispatch dispatchSync dispatchNow dispatchIf dispatchUnless dispatchAfterResponse";
const HANDS_OVER = handedTo(
  `${DISPATCH} dispatch_sync event broadcast job`,
  /^(\\?(\w+\\)*(Bus|Event|Schedule|Dispatcher)|\$\w+(->\w+)?)?$/,
);

/** The class of a method's first parameter, written before its name or after it. */
const typeTaken = (signature = "") =>
  /\(\s*(?:final\s+)?(?:\w+\s*:\s*)?\\?(?:\w+[\\.])*([A-Z]\w*)[^()]*\)[^()]*$/.exec(signature)?.[1];

const listeners: Shape = {
  find: ({ symbols }) =>
    symbols
      .filter(({ kind, name }) => kind === "method" && /^(handle\w*|__invoke)$/.test(name))
      .map((symbol) => ({ name: typeTaken(symbol.signature) ?? "", at: symbol.start, symbol })),
};

/** `NoticeMailer.moored(boat)` runs the method of an instance. */
const mailed = everyCall(
  ({ receiver }, { lexed }) => receiver && /(\w*Mailer)(\.with\(.*\))?$/s.exec(lexed.textOf(receiver))?.[1],
);

const constructed = everyCall(({ form, name }) => form === "construction" && name.endsWith("Job") && name);

export const jobs: Framework = {
  name: "Jobs",
  languages: [],
  names: [
    uses("sent", calledOn("perform_later perform_now perform_async perform_in perform_at perform_bulk"), {
      ...RUBY,
      cue: /\.perform_\w+/,
      qualifier: "perform",
    }),
    uses("sent", mailed, {
      ...RUBY,
      cue: /Mailer\s*\./,
      as: (name, _, { call }) => ({ name, qualifier: call?.name, at: call?.start }),
    }),

    uses("sent", calledOn(DISPATCH, /^[^$]/), { ...PHP, qualifier: "handle __invoke" }),
    uses("sent", HANDS_OVER, { ...PHP, qualifier: "handle __invoke" }),
    // For chains, batches and the project's own dispatchers.
    uses("sent", constructed, {
      ...PHP,
      cue: /\bnew [\w\\]+Job\b/,
      qualifier: "handle __invoke",
      isPossible: true,
      isFallback: true,
    }),
    defines("event", listeners, { ...PHP, in: /(^|\/)(Listeners?|Subscribers?)\//, as: asSymbol }),
    uses("event", calledOn(DISPATCH, /^[^$]/), { ...PHP, as: asSymbol }),
    uses("event", HANDS_OVER, { ...PHP, as: asSymbol }),

    defines(
      "event",
      decorator("EventListener TransactionalEventListener ApplicationModuleListener", { orOwnName: true }),
      {
        ...JVM,
        cue: /Listener\b/,
        as: (_, __, { symbol }) => asSymbol(typeTaken(symbol?.signature) ?? ""),
      },
    ),
    uses("event", handedTo("publishEvent", /^/), { ...JVM, as: asSymbol }),
  ],
};
