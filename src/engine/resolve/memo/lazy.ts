import { Memo, type Recorder } from "./memo.ts";

/** What a computation is about. */
export interface Subject {
  readonly recorder: Recorder;
}

/** How many steps one computation may take, and how deep they may go. Types can grow without end. */
const MAX_STEPS = 4000;
const MAX_STEP_DEPTH = 40;
/** Past this many nested computations and steps, the native stack is unwound and the work resumes from the top. */
const MAX_NESTING = 200;

const RESUME = Symbol("resume");

/**
 * A memoised computation whose result does not depend on what was asked first.
 *
 * Every member of a cycle gets its fallback the moment the cycle closes, whichever member it was entered by. A long
 * chain is never cut short, since where it would be cut depends on what is memoised: it is finished from its far end.
 */
export class Lazy<Value, About extends Subject = Subject> extends Memo<Value> {
  static readonly #pending: Lazy<unknown>[] = [];
  static #nesting = 0;

  readonly #compute: (subject: never) => Value;
  readonly #subject: About | undefined;
  #state: "new" | "pending" | "done" = "new";
  #steps = 0;
  #depth = 0;

  /** Without a `subject`, what it asks is recorded only for its first user. */
  constructor(fallback: Value, compute: (subject: About) => Value, subject?: About) {
    super(fallback);
    this.#subject = subject;
    this.#compute = compute;
  }

  get(): Value {
    if (this.#state !== "done") this.#start();
    return this.#subject ? this.read(this.#subject.recorder) : this.value;
  }

  #start(): void {
    const pending = Lazy.#pending;
    if (this.#state === "pending") {
      const cycle = pending.splice(pending.lastIndexOf(this));
      for (const [index, member] of cycle.entries()) {
        member.#state = "done";
        member.add(cycle[index + 1] ?? this);
      }
      throw RESUME;
    }
    this.#state = "pending";
    if (pending.push(this) === 1) Lazy.#finishPending();
    else if (Lazy.#nesting > MAX_NESTING) throw RESUME;
    else this.#run();
  }

  /** Runs one step of an unmemoised recursion, or gives `fallback` once the current computation has had its share. */
  static step<Result>(fallback: Result, work: () => Result): Result {
    const current = Lazy.#pending.at(-1);
    if (!current) return new Lazy(fallback, work).get();
    if (current.#steps >= MAX_STEPS || current.#depth >= MAX_STEP_DEPTH) return fallback;
    current.#steps++;
    current.#depth++;
    Lazy.#nesting++;
    const result = work();
    Lazy.#nesting--;
    current.#depth--;
    return result;
  }

  #run(): void {
    this.#steps = 0;
    this.#depth = 0;
    Lazy.#nesting++;
    const subject = this.#subject;
    if (subject) this.fill(subject.recorder, this.#compute, subject as never);
    else this.value = this.#compute(undefined as never);
    Lazy.#nesting--;
    this.#state = "done";
    Lazy.#pending.pop();
  }

  static #finishPending(): void {
    const pending = Lazy.#pending;
    for (let top = pending.at(-1); top; top = pending.at(-1)) {
      try {
        Lazy.#nesting = 0;
        top.#run();
      } catch (error) {
        if (error === RESUME) continue;
        for (const abandoned of pending.splice(0)) abandoned.#state = "new";
        throw error;
      }
    }
  }
}
