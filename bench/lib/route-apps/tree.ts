/** A tree of routers, from which an application is written for each framework. */

export interface Group {
  name: string;
  prefix: string;
  routes: { method: string; path: string; handler: string }[];
  groups: Group[];
}

/** An application, and how its framework prints the table: a JSON list of rows, on the last line. */
export interface GeneratedApp {
  registry: "go" | "npm" | "pip";
  install: string[];
  files: Record<string, string>;
  /** Run in the application's folder. */
  command: string[];
  /** What follows the method and the path in a row. */
  compares: ("handler" | "name")[];
}

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const WORDS = ["bins", "lids", "tide-marks", "gauges", "crates"];

/** 13 groups in three levels, with four routes each. A parameter is written `:name`. */
export function treeOf(number = 0, depth = 0): Group {
  const word = (offset: number) => WORDS[(number + offset) % WORDS.length] as string;
  const paths = [`/${word(1)}`, `/${word(1)}/:id`, `/${word(2)}/:id/${word(3)}`, `/v${number}/${word(4)}.json`];
  return {
    name: `group${number}`,
    prefix: depth === 2 && number % 2 === 0 ? `/by${number}/:key` : `/part${number}`,
    routes: paths.map((path, index) => ({
      method: METHODS[(number + index * 2) % METHODS.length] as string,
      path,
      handler: `handle${number}x${index}`,
    })),
    groups: depth === 2 ? [] : [1, 2, 3].map((index) => treeOf(number * 3 + index, depth + 1)),
  };
}

export const groupsIn = (group: Group): Group[] => [group, ...group.groups.flatMap(groupsIn)];

export const lines = <Item>(items: Item[], line: (item: Item, index: number) => string): string =>
  items.map(line).join("\n");

/** Each route with the prefixes above it. */
export const flat = (group: Group, above = ""): Group["routes"] => [
  ...group.routes.map((route) => ({ ...route, path: above + group.prefix + route.path })),
  ...group.groups.flatMap((inner) => flat(inner, above + group.prefix)),
];

export const braced = (path: string): string => path.replace(/:(\w+)/g, "{$1}");
export const titled = (method: string): string => method[0] + method.slice(1).toLowerCase();
