let lastLoad: Promise<unknown> = Promise.resolve();

/**
 * Runs a dynamic import when the earlier ones are done. Pi's loader hands a second importer a module that the first is
 * still evaluating, with its exports missing.
 */
export function loadInTurn<T>(load: () => Promise<T>): Promise<T> {
  const turn = lastLoad.then(load);
  lastLoad = turn.catch(() => undefined);
  return turn;
}
