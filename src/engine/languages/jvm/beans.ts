/**
 *     @Service class Laser implements Printer {}
 *     class Office { @Autowired Printer printer; }
 *
 * Injection by Spring and its kin. A place that is injected possibly calls each class and `@Bean` method that offers its
 * type: profiles, qualifiers and conditions decide among them at run time.
 */
import type { Collector } from "../../resolve/extract/collector.ts";
import type { Parameter } from "../../resolve/extract/declarations.ts";
import { ANY_COUNT, type Ref, type ScopeFacts } from "../../resolve/facts.ts";
import { ancestorsOf } from "../../resolve/link/hierarchy.ts";
import type { Derivation } from "../../resolve/link/rules.ts";
import { type Definition, foreignValue, identityOf, instanceOf, UNKNOWN_VALUE } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

export const BEAN = "bean";
/** The key of the scopes that bind each bean under the simple names of its types. */
const BEANS_KEY = "<beans>";

const FACTORIES = new Set(["Bean", "Provides", "Produces"]);
const COMPONENTS = new Set([
  "Component",
  "Service",
  "Repository",
  "Controller",
  "RestController",
  "Configuration",
  "Named",
]);
const INJECTIONS = new Set(["Autowired", "Inject", "Resource"]);
const SIMPLE_NAME = /^(?:\w+\.)*(\w+)/;

const components = new WeakSet<ScopeFacts>();

/** Runs in the scope of the class or method `itself`. `types` are those that it offers if it is a bean. */
export function offerBean(file: Collector, annotations: string[], itself: Ref, types: Syntax[]): void {
  const marks = file.scope.kind === "type" ? COMPONENTS : FACTORIES;
  if (!annotations.some((name) => marks.has(name))) return;
  components.add(file.scope);
  file.within({ kind: "block", key: BEANS_KEY }, () => {
    for (const { text } of types) file.bind({ name: SIMPLE_NAME.exec(text)?.[1] ?? "", role: "type", value: itself });
  });
}

/** A component's constructor needs no annotation. */
export function isInjected(file: Collector, annotations: string[], isByConstructor: boolean): boolean {
  if (annotations.some((name) => INJECTIONS.has(name) || FACTORIES.has(name))) return true;
  return isByConstructor && components.has(file.scopeAt(file.enclosing("type") ?? 0));
}

export function inject(file: Collector, places: Parameter[]): void {
  for (const { name, type } of places) if (name) file.use(file.derive(BEAN, [type], name.text, ANY_COUNT), name);
}

export const beansFor: Derivation = (resolver, [type], { from }) => {
  const declared = resolver.evaluate(from.file, type);
  // A collection is given every bean of its item's type.
  const isCollection =
    declared.kind === "foreign" && /^(List|Set|Collection|Map|Optional|\w*Provider)$/.test(declared.name);
  const wanted = (isCollection && declared.args.at(-1)) || declared;
  const name = wanted.kind === "instance" ? wanted.scope.symbol?.name : wanted.kind === "foreign" && wanted.name;
  const offered = name ? resolver.program.members(BEANS_KEY, name) : [];
  const beans = offered
    .map(({ scope, binding }) => resolver.evaluate(scope.file, binding.value))
    .filter((bean) => {
      const { scope } = bean as Definition;
      const made = scope.facts.kind === "type" ? instanceOf(bean) : resolver.evaluate(scope.file, scope.returns);
      const types = made.kind === "instance" ? ancestorsOf(resolver, made) : [made];
      return types.some((one) => identityOf(one) === identityOf(wanted));
    });
  // Not through `union`, which keeps only a few.
  return beans.length > 0 ? { kind: "union", options: [...beans, UNKNOWN_VALUE] } : foreignValue();
};
