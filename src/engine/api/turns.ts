/** Lets requests use the indexes one at a time, in the order in which they came. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();
  #count = 0;

  get isIdle(): boolean {
    return this.#count === 0;
  }

  /** A task whose `signal` is aborted before its turn is refused at once, and never runs. */
  take<Result>(signal: AbortSignal, task: () => Promise<Result>): Promise<Result> {
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    const withdraw = () => reject(signal.reason);
    if (signal.aborted) withdraw();
    signal.addEventListener("abort", withdraw, { once: true });
    this.#count++;
    this.#last = this.#last
      .then(() => {
        signal.removeEventListener("abort", withdraw);
        signal.throwIfAborted();
        return task();
      })
      .finally(() => this.#count--)
      .then(resolve, reject);
    // The caller may get round to it only after it has failed.
    promise.catch(() => {});
    return promise;
  }
}
