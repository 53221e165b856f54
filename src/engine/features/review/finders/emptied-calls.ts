/** Calls into a library that lost all their arguments, while the file's other calls of the same function pass some. */
import { fileNode } from "../../../index/project-files.ts";
import type { Finder, Finding } from "../break.ts";
import type { Source, WrittenCall } from "../source.ts";
import { usesIn } from "../uses.ts";

/** Fewer calls say little of what a function needs. */
const LEAST_PRECEDENTS = 2;

const callsByCallee = ({ calls, text }: Source) =>
  Map.groupBy(calls, ({ receiver, at, name }) => text.slice(receiver?.start ?? at, at) + name);

const isEmpty = (call: WrittenCall) => call.form === "call" && call.arguments.length === 0;

export const emptiedCalls: Finder = ({ files, damaged }) => ({
  async findings(head) {
    const findings: Finding[] = [];
    for (const { path, before, after } of files.values()) {
      if (!before || !after || after.isLenient || after.checks.isDynamic || damaged.has(path)) continue;
      const earlier = callsByCallee(before);
      for (const [callee, calls] of callsByCallee(after)) {
        const [emptied, another] = calls.filter(isEmpty);
        const old = earlier.get(callee) ?? [];
        if (!emptied || another || old.length !== calls.length || old.length <= LEAST_PRECEDENTS || old.some(isEmpty))
          continue;
        if ((await usesIn(head, path)).some(({ at, targets }) => at === emptied.at && targets.length > 0)) continue;
        const message = `calls \`${emptied.name}\` without the arguments that it had, and that its other calls pass`;
        const sites = [after.placeOf(emptied.at)];
        findings.push({ kind: "signature", certain: false, symbol: fileNode({ path }), message, sites });
      }
    }
    return findings;
  },
});
