import { hashText } from "../../base/digest.ts";
import type { Question } from "../../languages/api/trace.ts";

const kindOf = (name: string) => {
  const seed = hashText(name);
  return (subject = ""): Question => hashText(subject, seed);
};

/** Every question that a linker can ask. `lookups.ts` records them, and `changed-answers.ts` says when each is outdated. */
export const QUESTIONS = {
  exists: kindOf("exists"),
  content: kindOf("content"),
  hasFolder: kindOf("hasFolder"),
  sourcesIn: kindOf("sourcesIn"),
  filesNamed: kindOf("filesNamed"),
  providers: kindOf("providers"),
  isProvided: kindOf("isProvided"),
  manifests: kindOf("manifests"),
  sources: kindOf("sources"),
  part: (path: string, key: string): Question => hashText(key, Math.imul(hashText(path), 37)),
  manifestsWith: (key: string, digest: string): Question => hashText(digest, Math.imul(hashText(key), 41)),
  /** Asked with each of the two above, and outdated by a manifest whose earlier parts are not known. */
  anyPart: kindOf("anyPart"),
  /** Every change outdates this one. A file whose linking failed has it. */
  anything: kindOf("anything"),
  /** No change outdates this one. It marks the files whose imports must be checked anew for each report. */
  disk: kindOf("disk"),
  answer: (path: string, key: string): Question => hashText(key, Math.imul(hashText(path), 31)),
};

/** `asked` is ascending. */
export function holdsQuestion(asked: Int32Array, question: Question): boolean {
  let [low, high] = [0, asked.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((asked[middle] as number) < question) low = middle + 1;
    else high = middle;
  }
  return asked[low] === question;
}

export function asksAny(asked: Int32Array, questions: ReadonlySet<Question>): boolean {
  if (questions.size * 8 > asked.length) return asked.some((question) => questions.has(question));
  for (const question of questions) if (holdsQuestion(asked, question)) return true;
  return false;
}
