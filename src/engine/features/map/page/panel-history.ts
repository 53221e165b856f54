/** Keeps the panels that were left, so that going back finds each as far unfolded and scrolled as it was. */
import { byId } from "./dom.ts";

const MAX_KEPT = 50;

const kept = new Map<string, { nodes: Node[]; scrollTop: number }>();
let shownKey = "";

/** `top` makes a new panel, `stay` a new one at the same height, and `back` takes the one that was left, if there is one. */
export type Arrival = "top" | "stay" | "back";

export function showPanel(key: string, arrival: Arrival, make: () => Node[]): void {
  const panel = byId("panel");
  const left = { nodes: [...panel.childNodes], scrollTop: panel.scrollTop };
  kept.delete(shownKey);
  kept.set(shownKey, left);
  if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value as string);
  const earlier = arrival === "back" ? kept.get(key) : undefined;
  panel.replaceChildren(...(earlier?.nodes ?? make()));
  panel.scrollTop = earlier?.scrollTop ?? (arrival === "stay" ? left.scrollTop : 0);
  shownKey = key;
}
