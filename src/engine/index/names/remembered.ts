/** Keeps what a matcher worked out for as long as all that it asked of the project has the same answers. */
import { isDeepStrictEqual } from "node:util";
import type { Joining } from "./kinds.ts";

interface Question {
  /** The part of `Joining` that was asked, if not itself. */
  of?: "project" | "code";
  method: string;
  argument: unknown;
  answer: unknown;
}

export interface Remembered<Value> {
  value: Value;
  /** Nothing if it used something that cannot be asked again cheaply. */
  questions: Map<string, Question> | undefined;
}

type Asked = Record<string, (argument: unknown) => unknown>;

const RECORDED = /^(symbol|symbolsIn|symbolsNamed|syntaxOf|boundTo|boundFrom|definitionsOf|usesOf|usersOf)$/;

/** `work` may return a promise, which must have settled before the result is passed as `known`. */
export function remembered<Value>(
  known: Remembered<Value> | undefined,
  joining: Joining,
  work: (joining: Joining) => Value,
): Remembered<Value> {
  if (known?.questions?.values().every((question) => hasSameAnswer(question, joining))) return known;
  const made = { questions: new Map() } as Remembered<Value>;
  const recording = <Target extends object>(target: Target, of?: Question["of"]): Target =>
    new Proxy(target, {
      get(_, method: string) {
        const member = Reflect.get(target, method);
        if (!of && (method === "project" || method === "code")) return recording(member as object, method);
        if (!RECORDED.test(method)) made.questions = undefined;
        if (typeof member !== "function") return member;
        if (!made.questions) return member.bind(target);
        return (argument: unknown) => {
          const answer = member.call(target, argument);
          made.questions?.set(`${method} ${argument}`, { of, method, argument, answer });
          return answer;
        };
      },
    });
  made.value = work(recording(joining));
  if (made.value instanceof Promise) made.value.catch(() => (made.questions = undefined));
  return made;
}

function hasSameAnswer(question: Question, joining: Joining): boolean {
  const { of, method, argument } = question;
  const answer = ((of ? joining[of] : joining) as unknown as Asked)[method]?.(argument);
  if (answer !== question.answer && !isDeepStrictEqual(answer, question.answer)) return false;
  // The next comparison is then one of identity.
  question.answer = answer;
  return true;
}
