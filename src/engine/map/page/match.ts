import type { Place } from "./graph.ts";

/** The places whose id holds every word of `query`: exact names first, then prefixes, and the most central among equals. */
export function matchPlaces(places: Place[], query: string): Place[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const closeness = ({ label }: Place) => {
    const name = label.toLowerCase();
    if (label === query.trim()) return 4;
    return Math.max(
      ...words.map((word) => (name === word ? 3 : name.startsWith(word) ? 2 : name.includes(word) ? 1 : 0)),
    );
  };
  return places
    .filter(({ id, label }) => {
      const text = `${id} ${label}`.toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .map((place) => ({ place, score: closeness(place) }))
    .sort((a, b) => b.score - a.score || b.place.rank - a.place.rank)
    .map(({ place }) => place);
}
