/** The ways in which Laravel names a handler: `[Books::class, "show"]`, `"Books@show"`, `ShowBook::class` */
import type { CodeSymbol } from "../model/graph.ts";
import { unreadable } from "./api/route-rules.ts";
import type { Call, Handler } from "./api/routing.ts";

export function classAt(call: Call, position: number): { symbol?: CodeSymbol; name: string } {
  const [first] = call.items(call.value(position));
  const name = (first?.kind === "text" ? first.value : first?.kind === "unknown" ? first.text : "").replace(
    /.*\\|@.*/g,
    "",
  );
  const namesakes =
    first?.kind === "text" ? call.project.symbolsNamed(name).filter(({ kind }) => kind === "class") : [];
  return { symbol: namesakes.length === 1 ? namesakes[0] : call.symbolOf(first), name };
}

export const methodOf = (call: Call, { symbol, name }: Handler, method: string): Handler => ({
  symbol: call.project.methodOf(symbol, method),
  name: `${symbol?.name ?? name}@${method}`,
});

export function handlerAt(call: Call, position: number): Handler {
  const [first, second] = call.items(call.value(position));
  if (!first || first.kind === "function") return { symbol: call.symbolOf(first) };
  if (first.kind === "record") return { name: call.text("uses") ?? unreadable("action") };
  const { controller, controllerName } = call.router.settings ?? {};
  if (first.kind === "text" && controllerName && !first.value.includes("@"))
    return methodOf(call, { symbol: call.project.symbol(controller ?? ""), name: controllerName }, first.value);
  const method = second?.kind === "text" ? second.value : first.kind === "text" ? first.value.split("@")[1] : undefined;
  return methodOf(call, classAt(call, position), method ?? "__invoke");
}
