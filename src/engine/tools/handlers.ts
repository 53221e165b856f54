import { FAMILIES } from "./specs.ts";
import type { Handler, Handlers } from "./tool.ts";

type Family = keyof typeof FAMILIES;

/** A call loads only its own family's code. */
const LOADERS: Record<Family, () => Promise<{ HANDLERS: Handlers }>> = {
  query: () => import("./query/handlers.ts"),
  edit: () => import("./edit/handlers.ts"),
  status: () => import("./status/handlers.ts"),
  mindplace: () => import("./mindplace/handlers.ts"),
};

export async function loadHandler(name: string): Promise<Handler<never>> {
  const family = (Object.keys(FAMILIES) as Family[]).find((key) => FAMILIES[key].some((spec) => spec.name === name));
  const handler = family && (await LOADERS[family]()).HANDLERS[name];
  if (!handler) throw new Error(`${name} has no handler`);
  return handler;
}
