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
  questions: Question[] | undefined;
}

type Asked = Record<string, (argument: unknown) => unknown>;

const RECORDED = /^(symbol|symbolsIn|symbolsNamed|syntaxOf|boundTo|boundFrom|definitionsOf|usesOf|usersOf)$/;

export async function remembered<Value>(
  known: Remembered<Value> | undefined,
  joining: Joining,
  work: (joining: Joining) => Value | Promise<Value>,
): Promise<Remembered<Value>> {
  if (known?.questions?.every((question) => hasSameAnswer(question, joining))) return known;
  const questions = new Map<string, Question>();
  let isRepeatable = true;
  const recording = <Target extends object>(target: Target, of?: Question["of"]): Target =>
    new Proxy(target, {
      get(_, method: string) {
        const member = Reflect.get(target, method);
        if (!of && (method === "project" || method === "code")) return recording(member as object, method);
        isRepeatable &&= RECORDED.test(method);
        if (typeof member !== "function") return member;
        if (!isRepeatable) return member.bind(target);
        return (argument: unknown) => {
          const answer = member.call(target, argument);
          questions.set(`${method} ${argument}`, { of, method, argument, answer });
          return answer;
        };
      },
    });
  const value = await work(recording(joining));
  return { value, questions: isRepeatable ? [...questions.values()] : undefined };
}

function hasSameAnswer(question: Question, joining: Joining): boolean {
  const { of, method, argument } = question;
  const answer = ((of ? joining[of] : joining) as unknown as Asked)[method]?.(argument);
  if (answer !== question.answer && !isDeepStrictEqual(answer, question.answer)) return false;
  // The next comparison is then one of identity.
  question.answer = answer;
  return true;
}
