/** `this.getPath(request)`: a call through a field or a variable may reach any function that is stored in it. */
import { type CodeSymbol, isCallable } from "../../../model/graph.ts";
import { declarationsOf, meaningOf } from "./evaluate.ts";
import { type Node, type NodeOf, ownMembers } from "./node.ts";

export function functionsStoredIn(callee: Node): CodeSymbol[] {
  const isIndirect = callee.is("member") && (callee.term.name === "call" || callee.term.name === "apply");
  return storedIn(isIndirect ? callee.at(callee.term.receiver) : callee);
}

function storedIn(callee: Node): CodeSymbol[] {
  const { declarations, doubt } = meaningOf(callee);
  const places = declarations.filter((each) => each.is("value") && each.symbol?.kind !== "function");
  const isOpen = doubt === "open" && callee.is("member");
  const name = isOpen ? callee.term.name : (places[0] as NodeOf<"value"> | undefined)?.term.name;
  if (name === undefined) return [];
  const mayBeCalled = ({ place }: NodeOf<"stored">["term"], store: Node) => {
    const written = store.at(place);
    const meaning = meaningOf(written);
    // Where either receiver is of unknown type, the name of the member is all there is to go by.
    if (isOpen) return !written.is("binding");
    return (
      meaning.declarations.some((each) => places.includes(each)) || (meaning.doubt === "open" && callee.is("member"))
    );
  };
  const isVariable = ({ symbol, unit }: Node) =>
    symbol?.kind === "variable" && !unit.isJavaScript && unit.facts.listsAllExports;
  const isLocal = ({ symbol, unit }: Node) => !symbol && unit === callee.unit && callee.is("binding");
  // No other file can assign to a local name, or to a module's variable.
  const others =
    !isOpen && places.every((place) => isLocal(place) || isVariable(place)) ? [] : callee.unit.program.storers(name);
  return [...new Set([...places.map(({ unit }) => unit), ...others])]
    .flatMap((unit) => ownMembers(unit.at(unit.facts.stored) as NodeOf<"namespace">, name) as NodeOf<"stored">[])
    .filter((store) => mayBeCalled(store.term, store))
    .flatMap((store) => store.all(store.term.values).flatMap(declarationsOf))
    .flatMap(({ symbol }) => (symbol && isCallable(symbol) ? symbol : []));
}
