import type { NameRule } from "./name-rules.ts";
import type { RouteRules } from "./routing.ts";

/** All that the engine knows about a framework. Each part is optional, and CONTRIBUTING.md shows an example. */
export interface Framework {
  name: string;
  /** The names of the languages whose files its rules are about. Rules for names also hold in their templates. */
  languages: string[];
  /** What manifests and imports call it. If a project has one of these and gets no routes, it is told so. */
  packages?: string[];
  /** The frameworks that serve its routes, and so need none of their own. */
  builtOn?: string[];
  routes?: RouteRules;
  /** How it defines and uses URLs, templates, keys and the like: see docs/applications.md. */
  names?: NameRule[];
}

export type WebFramework = Framework & { routes: RouteRules };
