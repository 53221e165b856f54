/** The actions of controllers, which a framework calls for a request and which other code has no object to call on. */
import type { CodeSymbol } from "../model/graph.ts";

/** The ids of controller classes in Rails, and in Laravel and Symfony. */
const CONTROLLERS = [/(^|\/)controllers\/.*\.rb#.*Controller$/, /(^|\/)Controllers?\/.*\.php#.*Controller$/];

/** A base class has no actions, only helpers, which views and other objects may call. */
const BASE = /[#.](Application|Base)?Controller$/;

export const isAction = ({ kind, parent = "" }: CodeSymbol): boolean =>
  kind === "method" && !BASE.test(parent) && CONTROLLERS.some((pattern) => pattern.test(parent));
