import type { Grouping } from "./groups.ts";

/** All that decides what the page shows. The address holds it, so Back works and a link gives another the same view. */
export interface Address {
  /** The id of the selected place. */
  node?: string;
  /** Without it, the page takes the grouping that suits the project. */
  group?: Grouping;
  tests: boolean;
  data: boolean;
  /** Follows an impact to any depth. */
  deep: boolean;
  overlay?: string;
  /** The key of the opened cycle. */
  cycle?: string;
}

export function readAddress(hash: string): Address {
  const parameters = new URLSearchParams(hash.slice(1));
  const group = parameters.get("group");
  return {
    node: parameters.get("node") ?? undefined,
    group: group === "folder" || group === "community" ? group : undefined,
    tests: parameters.has("tests"),
    data: parameters.has("data"),
    deep: parameters.has("deep"),
    overlay: parameters.get("overlay") ?? undefined,
    cycle: parameters.get("cycle") ?? undefined,
  };
}

export function hashOf(address: Address): string {
  const given = Object.entries(address).filter(([, value]) => value);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, value === true ? "1" : value]))}`;
}
