import { type Bond, bondsOf, fileOf, groupOf, isSymbol, type Place, type Use, within } from "./graph.ts";

/** What the map shows about the selected place. */
export interface Focus {
  place: Place;
  /** Uses of it from outside, and its own uses of the outside. */
  incoming: Use[];
  outgoing: Use[];
  /** The same uses as lines to draw: between symbols for a symbol, between files for a file, and so on. */
  bonds: Bond[];
  impact: Set<Place>;
  /** The impact and the places around it, so that a closed file shows what it hides. */
  affected: Set<Place>;
  /** The places that stay bright. */
  lit: Set<Place>;
}

export function focusOn(place: Place): Focus {
  const members = within(place);
  const inside = new Set(members);
  const incoming = members.flatMap((member) => member.incoming).filter((use) => !inside.has(use.source));
  const outgoing = members.flatMap((member) => member.outgoing).filter((use) => !inside.has(use.target));
  const peerOf = (end: Place) => (isSymbol(place) ? end : place.kind === "file" ? fileOf(end) : groupOf(end));
  const certain = [...incoming, ...outgoing].filter((use) => use.certain);
  const bonds = bondsOf(certain, (end) => (inside.has(end) ? place : peerOf(end)));
  const impact = place.kind === "group" ? new Set<Place>() : impactOf(members);

  const affected = withAncestors(impact);
  const lit = withAncestors([...members, ...impact, ...bonds.flatMap(({ source, target }) => [source, target])]);
  return { place, incoming, outgoing, bonds, impact, affected, lit };
}

function withAncestors(places: Iterable<Place>): Set<Place> {
  const found = new Set(places);
  for (const place of found) if (place.parent) found.add(place.parent);
  return found;
}

/** Everything that reaches one of `changed` through certain uses. An import counts only as the first step. */
function impactOf(changed: Place[]): Set<Place> {
  const origins = new Set(changed);
  const reached = new Set(changed);
  for (const place of reached) {
    for (const { source, relation, certain } of place.incoming) {
      if (certain && (relation !== "imports" || origins.has(place))) reached.add(source);
    }
  }
  return new Set([...reached].filter((place) => !origins.has(place)));
}
