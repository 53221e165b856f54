/**
 *     @pytest.fixture
 *     def oven(): return Oven()
 *     def test_bread(oven): ...
 *
 * pytest calls the fixture that a parameter names. The language does not bind it, so the call is possible.
 */
import type { Collector } from "../../resolve/extract/collector.ts";
import { ANY_COUNT, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { findMember, instanceMember } from "../../resolve/link/members.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query } from "../../resolve/link/rules.ts";
import type { Scope, SourceFile } from "../../resolve/link/source-file.ts";
import { moduleValue, optionsOf, UNKNOWN_VALUE, type Value } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

const AUTOUSE = "<autouse>";
const FIXTURE = /^@(?:\w+\.)*(?:yield_)?fixture\b/;
const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;

/** Both what a scope binds a fixture as, and what its file provides. */
const keyOf = (name: string) => `<fixture> ${name}`;

export const fixtureMark = (decorators: string[]): string | undefined => decorators.find((text) => FIXTURE.test(text));

export function declareFixture(file: Collector, mark: string, ownName: string, value: Ref): void {
  const name = /\bname\s*=\s*["'](\w+)/.exec(mark)?.[1] ?? ownName;
  file.bind({ name: keyOf(name), role: "value", value });
  if (file.scopeId === 0) file.provides.add(keyOf(name));
  if (/\bautouse\s*=\s*True/.test(mark)) file.bind({ name: keyOf(AUTOUSE), role: "value", value });
}

const request = (file: Collector, name: string, at: Syntax): Ref =>
  file.use(file.derive("fixture", [], name, ANY_COUNT), at);

/** `@pytest.mark.usefixtures("oven")`, wherever it stands. */
export function requestByName(file: Collector, strings: Syntax[]): void {
  for (const name of strings.flatMap((string) => string.ofType("string_content") ?? [])) request(file, name.text, name);
}

/** Called in a function's scope. Gives what pytest passes for a parameter, if it is a test or a fixture. */
export function injector(
  file: Collector,
  name: Syntax,
  decorators: string[],
): ((parameter: Syntax) => Ref) | undefined {
  const isTest = name.text.startsWith("test") && TEST_FILE.test(file.path);
  if (isTest) request(file, AUTOUSE, name);
  else if (!fixtureMark(decorators)) return undefined;
  const given = decorators
    .filter((text) => !text.includes("indirect"))
    .flatMap((text) => /\bparametrize\(\s*(\[.*?\]|\(.*?\)|".*?"|'.*?')/s.exec(text)?.[1]?.match(/\w+/g) ?? []);
  return (parameter) =>
    given.includes(parameter.text) ? UNKNOWN : file.add("call", request(file, parameter.text, parameter), []);
}

/** Looks in the classes around the function, its module, each `conftest.py` above it, and last in any plugin. */
export function findFixtures(resolver: Resolver, query: Query, conftests: SourceFile[]): Value {
  const { from, name } = query;
  const keyed = { ...query, name: keyOf(name) };
  // A fixture that asks for its own name wraps the next one out.
  const functionsIn = (value: Value | undefined) =>
    (value ? optionsOf(value) : []).filter((option) => option.kind === "definition" && option.scope !== from);
  const isFixture = (value: Value) =>
    value.kind === "definition" && value.scope.file.scope(0).named(keyed.name).length > 0;

  function inModule(file: SourceFile): Value[] {
    const module = moduleValue(file) as Value;
    const declared = functionsIn(findMember(resolver, module, keyed));
    if (declared.length > 0 || name === AUTOUSE) return declared;
    return functionsIn(findMember(resolver, module, query)).filter(isFixture);
  }

  const places: (() => Value[])[] = [];
  for (let outer: Scope | undefined = from; outer; outer = outer.parent) {
    const self = { kind: "instance" as const, scope: outer, args: [] };
    if (outer.facts.kind === "type") places.push(() => functionsIn(instanceMember(resolver, self, keyed)));
  }
  for (const file of new Set([from.file, ...conftests])) places.push(() => inModule(file));
  const plugins = () => resolver.program.providers(keyed.name).filter(({ path }) => isPlugin(path));
  places.push(() => plugins().flatMap(inModule));

  const found: Value[] = [];
  for (const place of places) if (found.length === 0 || name === AUTOUSE) found.push(...place());
  // Not `union`, which keeps only a few alternatives.
  return found.length > 0 ? { kind: "union", options: [...found, UNKNOWN_VALUE] } : UNKNOWN_VALUE;
}

const isPlugin = (path: string) => !TEST_FILE.test(path) && !/(^|\/)conftest\.py$/.test(path);
