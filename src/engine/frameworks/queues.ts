/** Queues and events by name: `new Queue("dredging")` and `new Worker("dredging")`, `emit("boat.moored")` and `on("boat.moored")` */
import type { Framework } from "./api/framework.ts";
import { referenceAt } from "./api/job-shapes.ts";
import { defines, type Found, type RuledFile, uses } from "./api/name-rules.ts";
import { argumentOf, call, decorator } from "./api/name-shapes.ts";

const BULL = { imports: /^(bullmq|@nestjs\/bull(mq)?)$/ };
const JVM = { languages: ["java", "kotlin"] };
const EMITTERS = { languages: ["typescript", "python"] };
/** The events of streams, sockets and pages, which the platform emits. */
const BUILT_IN =
  /^(error|data|end|close|open|finish|message|connect(ion)?|disconnect|exit|change|click|input|ready|load|drain|timeout|abort|response|request|update(:\w+)?|submit|cancel|select|done|start|stop)$/;

/** Nothing tells whether two emitters are the same, but a name with parts belongs to one thing. */
const ofEmitter = (name: string) => !BUILT_IN.test(name) && { name, isPossible: !/\w[.:/]\w/.test(name) };

/** The handler, where the second argument is only its name. */
function withHandler(name: string, file: RuledFile, { call }: Found): Partial<Found> {
  const given = call && argumentOf(file, call.arguments, 1);
  const isName = given && /^[\w.]+$/.test(file.lexed.textOf(given));
  return { name, qualifier: isName ? referenceAt(file, given)[0]?.name : undefined };
}

export const queues: Framework = {
  name: "Queues",
  languages: ["typescript"],
  names: [
    defines("job", call("Worker"), BULL),
    defines("job", decorator("Processor"), BULL),
    uses("job", call("Queue InjectQueue"), BULL),
    uses("job", call("registerQueue", { on: /^BullModule$/, argument: "options.name" }), BULL),

    defines("event", call("on once listen addListener subscribe $on", { on: /./ }), {
      ...EMITTERS,
      cue: /\.(on|once|listen|addListener|subscribe|\$on)\(\s*(?=["'`])/,
      as: (name, ...rest) => ofEmitter(name) && { ...ofEmitter(name), ...withHandler(name, ...rest) },
    }),
    defines("event", decorator("OnEvent EventPattern MessagePattern SubscribeMessage"), { imports: /^@nestjs\// }),
    uses("event", call("emit emitAsync publish $emit", { on: /./ }), {
      ...EMITTERS,
      cue: /\.(emit|emitAsync|publish|\$emit)\(\s*(?=["'`])/,
      as: ofEmitter,
    }),

    defines("event", call("listen", { on: /\bEvent$/ }), { languages: ["php"] }),
    uses("event", call("event dispatch", { on: /^(\\?(\w+\\)*Event)?$/ }), { languages: ["php"] }),
    defines("event", call("subscribe", { on: /Notifications$/ }), { languages: ["ruby"] }),
    uses("event", call("instrument", { on: /Notifications$/ }), { languages: ["ruby"] }),
    defines(
      "event",
      decorator("KafkaListener RabbitListener JmsListener", { argument: ["topics", "queues", "destination"] }),
      {
        ...JVM,
        cue: /Listener\(/,
      },
    ),
    uses("event", call("send convertAndSend", { on: /template$/i }), { ...JVM, cue: /[tT]emplate\s*\./ }),
  ],
};
