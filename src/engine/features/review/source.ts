/** One version of a changed file. */
export interface Source {
  text: string;
}
