/** Picks the depot that a van starts from. */
export function nearestDepot(postcode: string): string {
  return postcode < "5" ? "north" : "south";
}
