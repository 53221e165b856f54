import { symbolAt } from "../../graph/enclosing.ts";
import { type NodeReading, parseNodeId } from "../../search/node-id.ts";
import type { Atlas } from "./atlas.ts";
import type { Place } from "./place.ts";

/**
 * What `query` means as a folder or as a tool's `node_id`, then the places whose id holds each of its words.
 * What the map hides comes last.
 */
export function matchPlaces(atlas: Atlas, query: string, shows: (place: Place) => boolean): Place[] {
  const text = query.trim().normalize();
  if (text === "") return [];
  const exact = atlas.place(query.trim());
  const meant = parseNodeId(text).flatMap((reading) => placesRead(atlas, reading).sort(byImportance));
  const ending = `/${text.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, "")}/`;
  const folders = atlas.folders.filter(({ id }) => id.normalize().endsWith(ending)).sort(byImportance);
  const matches = [...folders, ...meant, ...placesWithWords([...atlas.folders, ...atlas.places], text)];
  return [...new Set([...(exact ? [exact] : []), ...matches.filter(shows), ...matches])];
}

const byImportance = (a: Place, b: Place) => Number(b.role === "code") - Number(a.role === "code") || b.users - a.users;

function placesRead(atlas: Atlas, { path, name, line }: NodeReading): Place[] {
  const files = path === undefined ? undefined : filesAt(atlas, path);
  if (name !== undefined) {
    const paths = files && new Set(files.map(({ id }) => id));
    return placesCalled(atlas.places, name).filter(({ symbol }) => paths?.has(symbol?.file ?? "") ?? true);
  }
  if (line === undefined) return files ?? [];
  return (files ?? [])
    .filter(({ symbol }) => line <= (symbol?.endLine ?? 0))
    .map((file) => atlas.place(symbolAt(atlas.project, file.id, line)?.id ?? "") ?? file);
}

/** The page does not know the project's root, so an absolute path matches by its end. */
function filesAt({ files }: Atlas, path: string): Place[] {
  const endsIn = (whole: string, end: string) => `/${whole}`.normalize().endsWith(`/${end}`.normalize());
  const same = files.filter(({ id }) => id.normalize() === path);
  return same.length > 0 ? same : files.filter(({ id }) => endsIn(id, path) || endsIn(path, id));
}

/** For `refresh`, `Session.refresh` and `auth.refresh`, where a qualifier may also be a file or folder. */
function placesCalled(places: Place[], name: string): Place[] {
  const qualifiers = name.split(".");
  const last = qualifiers.pop();
  return places.filter((place) => {
    if (place.kind === "file" || place.symbol?.name.normalize() !== last) return false;
    const steps = `${place.symbol?.file}.${place.name}`.normalize().split(/[/.]/);
    return qualifiers.every((qualifier) => steps.includes(qualifier));
  });
}

/** Exact names first, then prefixes, and the most used among equals. */
function placesWithWords(places: Place[], text: string): Place[] {
  const words = text.toLowerCase().split(/\s+/);
  const closeness = ({ symbol, label }: Place) => {
    const name = (symbol?.name ?? label).toLowerCase();
    return Math.max(
      ...words.map((word) => (name === word ? 3 : name.startsWith(word) ? 2 : name.includes(word) ? 1 : 0)),
    );
  };
  return places
    .filter(({ id, name }) => {
      const searched = `${id} ${name}`.toLowerCase().normalize();
      return words.every((word) => searched.includes(word));
    })
    .map((place) => ({ place, score: closeness(place) }))
    .sort((a, b) => b.score - a.score || byImportance(a.place, b.place))
    .map(({ place }) => place);
}
