/**
 *     items.iter().filter_map(|item| item.as_table()).last().unwrap()
 *
 * What the standard library, and the maps that copy it, give back. An `Option`, a `Result` and an iterator all count as
 * a list of what they hold.
 */
import { callResult } from "../../resolve/link/calls.ts";
import { containerOf, elementOf, isMap, itemOf, listOf, tupleOf } from "../../resolve/link/containers.ts";
import { library } from "../../resolve/link/library.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Scope } from "../../resolve/link/source-file.ts";
import { type Foreign, foreignValue, instanceOf, UNKNOWN_VALUE, type Value } from "../../resolve/link/values.ts";
import { POINTERS } from "./paths.ts";

export const LIBRARY = library({
  visitors: `map filter for_each try_for_each any all find position filter_map flat_map find_map and_then retain inspect
    is_some_and is_ok_and is_none_or sort_by sort_by_key sort_unstable_by_key max_by_key min_by_key take_while
    skip_while map_while partition and_modify`,
});

export interface LibraryCall {
  resolver: Resolver;
  receiver: Value;
  /** The collection or wrapper that the receiver is, or dereferences to. */
  container?: Foreign;
  argument(position: number): Value;
  typeArguments: Value[];
  from: Scope;
}

type Result = (call: LibraryCall) => Value | undefined;

const plain = (value: Value): Value => ({ ...value, via: undefined });
const element = ({ resolver, receiver }: LibraryCall) => elementOf(resolver, receiver);
const item = ({ container }: LibraryCall) => container && itemOf(container);
const inList = (value: Value | undefined) => value && listOf(value);
const pairOf = ({ container }: LibraryCall) => (container && isMap(container) ? container.args : undefined);

/** What the function among the arguments returns. */
function mapped(call: LibraryCall): Value {
  const [{ resolver, from }, change] = [call, call.argument(0)];
  if (change.kind === "foreign" && change.receiver?.kind === "foreign" && POINTERS.test(change.receiver.name))
    return element(call);
  return callResult(resolver, change, { args: () => [element(call)], from });
}

function collected(call: LibraryCall): Value | undefined {
  const fill = (type: Value | undefined, each: Value): Value => {
    if (type?.kind === "instance") return type;
    if (type?.kind !== "foreign") return listOf(each);
    if (/^(Result|Option)$/.test(type.name)) return listOf(fill(type.args[0], elementOf(call.resolver, each)));
    if (isMap(type) && each.kind === "foreign" && each.args.length === 2) return { ...type, args: each.args };
    return type.args[0]?.kind === "unknown" ? { ...type, args: [each] } : type;
  };
  return fill(call.typeArguments[0], element(call));
}

const METHODS: Record<string, Result> = {
  "clone to_owned by_ref": ({ receiver }) => plain(receiver),
  [`as_ref as_mut as_deref as_deref_mut as_slice as_mut_slice as_pin_mut to_vec cloned copied ok ok_or ok_or_else
    or or_else take replace filter inspect transpose`]: (call) =>
    call.receiver.kind === "instance"
      ? call.container && listOf(element(call))
      : call.container && plain(call.container),
  [`iter iter_mut into_iter drain rev skip peekable chain fuse step_by take_while skip_while next next_back nth peek find
    last max_by max_by_key min_by min_by_key`]: (call) => call.container && listOf(element(call)),
  "unwrap expect unwrap_or unwrap_or_else unwrap_or_default into_inner or_insert or_insert_with or_default": item,
  "get_or_insert_with get_or_init get_unchecked get_unchecked_mut": item,
  "borrow borrow_mut deref deref_mut": (call) =>
    /Cell$/.test(call.container?.name ?? "")
      ? item(call)
      : call.receiver.kind === "instance"
        ? undefined
        : plain(call.receiver),
  [`get get_mut first first_mut last_mut front front_mut back back_mut pop pop_front pop_back values values_mut into_values
    entry upgrade recv try_recv try_lock`]: (call) => inList(item(call)),
  // Whether a lock gives its guard or a `Result` of it depends on the library, so both are allowed for.
  "lock read write": (call) => {
    const held = item(call);
    return held && /Mutex|Lock/.test(call.container?.name ?? "") ? { ...held, qualifier: GUARD } : undefined;
  },
  "remove swap_remove shift_remove": (call) =>
    pairOf(call) || call.container?.name === "VecDeque" ? inList(item(call)) : item(call),
  "keys into_keys": (call) => inList(pairOf(call)?.[0]),
  "get_key_value remove_entry get_index get_index_mut": (call) => pairOf(call) && listOf(element(call)),
  "get_full get_full_mut": (call) => inList(pairOf(call) && tupleOf(foreignValue(), ...(pairOf(call) ?? []))),
  "split_first split_last split_first_mut split_last_mut": (call) =>
    listOf(tupleOf(element(call), plain(call.receiver))),
  "map_err context with_context": (call) => inList(item(call)),
  enumerate: (call) => listOf(tupleOf(foreignValue(), element(call))),
  zip: (call) => listOf(tupleOf(element(call), elementOf(call.resolver, call.argument(0)))),
  flatten: (call) => listOf(elementOf(call.resolver, element(call))),
  "map then": (call) =>
    call.container?.name === "Result"
      ? { ...plain(call.container), args: call.container.args.with(0, mapped(call)) }
      : listOf(mapped(call)),
  "filter_map flat_map find_map map_while and_then": (call) => listOf(elementOf(call.resolver, mapped(call))),
  collect: collected,
  parse: ({ typeArguments: [type] }) => inList(type ?? UNKNOWN_VALUE),
  to_string: () => foreignValue("String"),
  as_str: () => foreignValue("str"),
};

/** Marks what a lock gave: `.unwrap()` and `?` leave it as it is. */
export const GUARD = "guard";

const RESULTS = new Map(
  Object.entries(METHODS).flatMap(([names, result]) => names.split(/\s+/).map((name) => [name, result])),
);
/** The method of each bound such as `Into<T>`, which gives its `T`. */
const CONVERSIONS = new Map(Object.entries({ into: "Into", as_ref: "AsRef", as_mut: "AsMut", borrow: "Borrow" }));
const WRAPPERS = /^(Mutex|RwLock|RefCell|Cell|UnsafeCell)$/;

export function methodResult(name: string, call: Omit<LibraryCall, "container">): Value | undefined {
  const { resolver, receiver } = call;
  if (receiver.qualifier === GUARD && /^(unwrap|expect)$/.test(name))
    return { ...plain(receiver), qualifier: undefined };
  const container = containerOf(resolver, receiver);
  if (CONVERSIONS.get(name) === container?.name && container) return itemOf(container);
  // indexmap names the methods that also lend out the key after their plain twins.
  return RESULTS.get(name.replace(/_mut2$/, "_mut"))?.({ ...call, container });
}

/** `Type::name(…)` or `module::name(…)`. */
export function functionResult(
  name: string,
  { receiver, argument }: Omit<LibraryCall, "container">,
): Value | undefined {
  const owner = receiver.kind === "foreign" ? receiver.name : "";
  if (owner === "mem" && /^(take|replace)$/.test(name)) return plain(argument(0));
  if (name === "new" && WRAPPERS.test(owner)) return foreignValue(owner, [plain(argument(0))]);
  // These are mostly derived or come from a blanket `impl`, which leaves no declaration to read the result from.
  const isTyped = receiver.kind !== "foreign" || receiver.args.length > 0 || owner === "String";
  if (isTyped && /^(default|from|new|with_capacity|from_iter)$/.test(name))
    return instanceOf(plain(receiver), "args" in receiver ? receiver.args : []);
  return receiver.kind !== "foreign" && name === "try_from" ? listOf(instanceOf(receiver)) : undefined;
}
