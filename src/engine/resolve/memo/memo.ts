/**
 * One remembered result, with the questions that it rests on. Every evaluator's memory is made of these. They differ
 * only in what a cycle means: `Lazy` gives up on all of its members, and `Memos` works around the member that closes it.
 */
import { Trace } from "../../languages/api/trace.ts";

/** Where questions go now. */
export interface Recorder {
  trace: Trace;
}

export class Memo<Value> extends Trace {
  value: Value;

  constructor(fallback: Value) {
    super();
    this.value = fallback;
  }

  /** Computes the value, and keeps to itself what that asks. */
  fill<Subject>(recorder: Recorder, compute: (subject: Subject) => Value, subject: Subject): void {
    const outer = recorder.trace;
    recorder.trace = this;
    try {
      this.value = compute(subject);
    } finally {
      recorder.trace = outer;
    }
  }

  /** Gives the value, and asks its questions again for the one who uses it. */
  read(recorder: Recorder): Value {
    if (!this.isEmpty) recorder.trace.add(this);
    return this.value;
  }
}
