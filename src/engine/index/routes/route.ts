import { isUnreadable } from "../../frameworks/api/route-rules.ts";

/** Plain data, so that a table can be stored. */
export interface Route {
  /** In upper case. `ANY` if the framework passes every method to the handler. */
  method: string;
  /** As the framework spells it. A part that cannot be read is in «». */
  path: string;
  /** What code calls it to make its URL, with its namespace: `blog:post`, `admin.photos.show`, `edit_post`. */
  name?: string;
  /** What a test calls its handler in place of a URL, as `posts#show`. */
  action?: string;
  framework: string;
  /** The symbol that answers. */
  handler?: { id: string; file: string };
  /** The handler's id, or its text if it is no symbol of the project. An inline one without a symbol is named by its route. */
  handlerName: string;
  /** Its handler is written in its declaration and has no symbol. */
  isInline: boolean;
  /** Where it is declared, with its middleware and any inline handler. */
  file: string;
  line: number;
  endLine: number;
}

export interface RouteTable {
  /** By path, then method. */
  routes: Route[];
  /** What the table may lack. */
  notes: string[];
}

export const isComplete = ({ method, path }: Route): boolean => !isUnreadable(method + path);
