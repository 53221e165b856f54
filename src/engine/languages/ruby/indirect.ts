/**
 *     ShrinkJob.perform_later(photo)
 *     before_action :sign_in, if: :guest?
 *
 * Calls that a framework makes. The language does not bind them, so they are possible.
 */

import type { Collector } from "../../resolve/extract/collector.ts";
import { ANY_COUNT, type Ref, type ScopeFacts, UNKNOWN } from "../../resolve/facts.ts";
import { callOnController, callPossibly } from "../../resolve/possible-call.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { contextOf, ON_INSTANCE } from "./context.ts";
import { symbolsIn } from "./definitions.ts";

/** Active Job's and Sidekiq's. */
const ENQUEUES = /^perform_(later|now|async|in|at|inline|bulk)$/;
const CALLBACK = /^((prepend_)?(before|after|around)_\w+|validates?|helper_method|rescue_from)$/;
const CALLBACK_OPTION = /^(if|unless|with)$/;
const SENDS = /^(send|__send__|public_send|try|method|public_method)$/;

/** These run their block with another `self`. */
const EVALUATES = /^(instance|class|module)_(eval|exec)$/;

/** The scopes of the blocks that are given to one of those. */
const evaluated = new WeakSet<ScopeFacts>();
const evaluatedBlocks = new WeakSet<Syntax>();

export function enterBlock(file: Collector, node: Syntax): void {
  const outer = file.scopeAt(file.scope.parent ?? 0);
  if (evaluatedBlocks.has(node) || evaluated.has(outer)) evaluated.add(file.scope);
}

/** A call on `self` in a block that may run for another object, as that of `before_save` does for a record. */
export function callOnOtherSelf(file: Collector, name: Syntax): void {
  if (file.scope.kind !== "function") return;
  const { method, methods, key } = contextOf(file);
  if (evaluated.has(file.scope)) file.member(UNKNOWN, name, ANY_COUNT);
  else if (!method && key !== "") file.use(file.derive(ON_INSTANCE, [methods.self], name.text, ANY_COUNT), name);
}

/** What `Job.set(wait: 5)` or `Mailer.with(user:)` was called on. */
function beforeOptions(file: Collector, receiver: Ref): Ref {
  const call = file.expression(receiver);
  const callee = call?.kind === "call" ? file.expression(call.callee) : undefined;
  return callee?.kind === "member" && (callee.name === "set" || callee.name === "with") ? callee.of : receiver;
}

export function callIndirectly(file: Collector, node: Syntax, receiver: Ref, name: Syntax, given: Syntax[]): void {
  const [{ text }, written] = [name, node.get("receiver")];
  const call = (owner: Ref, method: string, at: Syntax) =>
    callPossibly(file, file.select(owner, method, ANY_COUNT), at);
  const callEach = (owner: Ref, nodes: Syntax[]) => {
    for (const { name } of symbolsIn(nodes)) call(owner, name.text, name);
  };
  const instance = () => file.instance(beforeOptions(file, receiver));

  if (ENQUEUES.test(text)) call(instance(), "perform", name);
  else if (EVALUATES.test(text)) for (const block of node.getAll("block")) evaluatedBlocks.add(block);
  else if (SENDS.test(text)) {
    // Ruby itself makes this call, so a receiver of unknown class leaves it open like any other.
    for (const { name } of symbolsIn(given.slice(0, 1))) file.member(receiver, name, ANY_COUNT);
  } else if (written) {
    callOnController(file, written, receiver, name);
    if (written.get("receiver")?.text.endsWith("Mailer") && written.get("method")?.text === "with")
      call(instance(), text, name);
  } else if (/^(delegate|def_delegators?|alias_method)$/.test(text)) {
    // The method that is made has no symbol, so the class stands for it as the caller.
    if (text === "alias_method") callEach(contextOf(file).methods.self, given.slice(1));
    else for (const { name } of symbolsIn(given)) file.member(UNKNOWN, name, ANY_COUNT);
  } else if (CALLBACK.test(text)) {
    const options = given.filter((pair) => CALLBACK_OPTION.test(pair.get("key")?.text ?? ""));
    callEach(contextOf(file).methods.self, [...given, ...options.flatMap((pair) => pair.getAll("value"))]);
  }
}
