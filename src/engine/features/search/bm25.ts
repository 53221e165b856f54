/** The two curves of BM25. */

export const rarityAmong = (all: number, holders: number): number =>
  Math.log(1 + (all - holders + 0.5) / (holders + 0.5));

/** BM25's diminishing return on repeats. */
export const saturate = (count: number, k1: number): number => (count * (k1 + 1)) / (count + k1);
