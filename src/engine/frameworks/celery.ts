/** Python's queues and signals: `dredge.delay(1)`, `send_task("jobs.tasks.dredge")`, `queue.enqueue(dredge)`, `moored.send(…)` */
import type { Framework } from "./api/framework.ts";
import { asSymbol, calledOn, handedTo, referenceAt } from "./api/job-shapes.ts";
import { defines, type Found, type Shape, uses } from "./api/name-rules.ts";
import { argumentOf, call, decorator, eachCall } from "./api/name-shapes.ts";

const ANY = /^/;

/** A task without a name of its own has its module's path before it, from a root that one file does not tell. */
const tasks: Shape = {
  cue: /@(\w+\.)*(shared_task|task)\b/,
  find: (file) =>
    decorator("shared_task task", { argument: "name", orOwnName: true })
      .find(file)
      .map((found) => {
        if (found.name !== found.symbol?.name) return found;
        const parts = [...file.path.replace(/(\/__init__)?\.py$/, "").split("/"), found.name];
        const names = parts.slice(0, -1).map((_, from) => parts.slice(from).join("."));
        return { ...found, name: names.at(-2) ?? names[0] ?? found.name, otherNames: names };
      }),
};

/** `"task": "jobs.tasks.dredge"` in a schedule. */
const scheduled: Shape = {
  find: ({ lexed }) =>
    lexed.strings.flatMap((key, at): Found | [] => {
      const value = lexed.strings[at + 1];
      const isEntry = value && lexed.literalAt(key) === "task" && lexed.text.slice(key.end, value.start).trim() === ":";
      const name = isEntry ? lexed.literalAt(value) : undefined;
      return value && name?.includes(".") ? { name, at: value.start } : [];
    }),
};

const receivers: Shape = {
  cue: /@receiver\(/,
  find: (file) =>
    file.symbols.flatMap((symbol, position) =>
      (file.syntax.symbols[position]?.decorators ?? [])
        .filter(({ name }) => name === "receiver")
        .flatMap(({ arguments: [signals = ""], start }) =>
          (signals.match(/\w+(?![\w.])/g) ?? []).map((name) => ({ name, at: start, symbol })),
        ),
    ),
};

const connections = eachCall("connect", /./, ({ receiver, arguments: given }, file) => {
  const [handler] = referenceAt(file, argumentOf(file, given, [0, "receiver"]));
  return handler
    ? referenceAt(file, receiver).map(({ name }) => ({ name, at: handler.at, qualifier: handler.name }))
    : [];
});

export const celery: Framework = {
  name: "Celery",
  languages: ["python"],
  names: [
    defines("job", tasks),
    uses("job", call("send_task", { on: ANY, argument: [0, "name"] })),
    uses("job", call("signature", { on: /^(celery|\w*app)?$/ }), { imports: /\bcelery\b/ }),
    uses("job", scheduled, { cue: /schedule|crontab/i }),
    uses("sent", calledOn("delay delay_on_commit apply_async s si send_with_options"), {
      cue: /\.(delay\w*|apply_async|si?|send_with_options)\(/,
    }),
    uses("sent", handedTo("enqueue async_task add_task", ANY)),
    defines("event", receivers, { as: asSymbol }),
    defines("event", connections, { imports: /signals?\b/, as: asSymbol }),
    uses("event", calledOn("send send_robust asend"), { cue: /\.a?send\w*\(\s*sender=|\.send_robust\(/, as: asSymbol }),
  ],
};
