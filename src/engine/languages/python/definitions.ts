import type { Collector } from "../../resolve/extract/collector.ts";
import { define, type TypeParameter } from "../../resolve/extract/declarations.ts";
import { NOTHING, type Ref, type ScopeFacts, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { annotation, selfIn } from "./annotations.ts";
import { noteParameters, type Slot } from "./arguments.ts";
import { classKey, RESULT, readDocstring } from "./docstrings.ts";
import { declareFixture, fixtureMark, injector } from "./fixtures.ts";
import { isPublic, receivers } from "./targets.ts";

/** What the `return` and `yield` statements of each function have given so far. */
const results = new WeakMap<ScopeFacts, { returned: Ref[]; yielded: Ref[] }>();

export function recordResult(file: Collector, node: Syntax): void {
  const value = node.first ? file.visit(node.first) : NOTHING;
  const found = results.get(file.scopeAt(file.enclosing("function") ?? 0));
  if (node.type === "return_statement") found?.returned.push(value);
  else found?.yielded.push(node.has("from") ? file.add("element", value) : value);
}

export function parameterName(parameter: Syntax | undefined): Syntax | undefined {
  return !parameter || parameter.type === "identifier" ? parameter : parameterName(parameter.first);
}

function typeParametersOf(node: Syntax): TypeParameter[] {
  return node.inside("type_parameters").map((parameter) => ({
    name: parameterName(parameter),
    bounds: parameter.ofType("constrained_type")?.children.slice(1),
  }));
}

function applyDecorators(file: Collector, whole: Syntax): void {
  for (const { first } of whole.allOfType("decorator")) {
    const isAccessor = /\.(setter|getter|deleter)$/.test(first?.text ?? "");
    if (!isAccessor) file.visit(first, 1);
  }
}

const placeOf = (file: Collector, whole: Syntax) => ({ from: whole.end, until: file.branchEnd });

/** `whole` includes the decorators. */
export function defineClass(file: Collector, node: Syntax, whole = node): void {
  const name = node.get("name");
  if (!name) return;
  if (file.scopeId === 0) file.provides.add(classKey(name.text));
  function header(): Partial<ScopeFacts> {
    applyDecorators(file, whole);
    const listed = node.inside("superclasses").filter(({ text }) => !/^(object|(abc\.)?ABC)$/.test(text));
    const generic = listed.find(({ text }) => /^(\w+\.)?(Generic|Protocol)\b/.test(text));
    const bases = listed
      .filter((base) => base !== generic)
      .flatMap((base) => {
        const value = base.type === "subscript" ? annotation(file, base) : file.visit(base);
        return base.type === "keyword_argument" ? [] : [value];
      });
    annotation(file, generic);
    const declared = generic?.getAll("subscript").map(({ text }) => text);
    return declared?.length ? { bases, typeParameters: declared } : { bases };
  }
  const body = node.get("body");
  const exported = isPublic(name) && !file.isLocal;
  const definition = { node: whole, name, kind: "class", body, exported, header } as const;
  define(file, { ...definition, binding: placeOf(file, whole), typeParameters: typeParametersOf(node) }, () =>
    file.visitAll(body?.children),
  );
}

export function defineFunction(file: Collector, node: Syntax, whole = node): void {
  const [name, body] = [node.get("name"), node.get("body")];
  if (!name) return;
  const decorators = whole.allOfType("decorator").map(({ text }) => text.trim());
  const isDecorated = (pattern: RegExp) => decorators.some((text) => pattern.test(text));
  const type = file.scope.kind === "type" ? file.scopeId : undefined;
  const parameters = node.inside("parameters").filter((parameter) => parameterName(parameter));
  const hasReceiver = type !== undefined && !isDecorated(/^@staticmethod/) && !parameters[0]?.text.startsWith("*");
  const isAccessor = isDecorated(/\.(setter|deleter)$/);
  const isOverload = isDecorated(/\boverload$/);
  const fixture = fixtureMark(decorators);
  const previous = file.scope.bindings.at(-1);

  let [types, defaults]: [Ref[], Ref[]] = [[], []];
  function header(): Partial<ScopeFacts> {
    applyDecorators(file, whole);
    types = parameters.map((parameter) => parameterType(file, parameter));
    defaults = parameters.map((parameter) => file.visit(parameter.get("value")));
    const returns = node.get("return_type") && annotation(file, node.get("return_type"));
    return { parameters: types.slice(Number(hasReceiver)), returns };
  }

  const definition = {
    node: whole,
    name,
    kind: type === undefined ? "function" : "method",
    body,
    exported: isPublic(name) && !file.isLocal,
    overloads: isAccessor || (previous?.name === name.text && previous.role === "function" && previous.weak),
    binding: { ...placeOf(file, whole), weak: isOverload || isAccessor },
    typeParameters: typeParametersOf(node),
    header,
  } as const;
  const binding = define(file, definition, () => {
    if (hasReceiver) {
      const isOfClass = isDecorated(/^@classmethod/) || ["__new__", "__init_subclass__"].includes(name.text);
      types[0] = isOfClass ? file.add("class", selfIn(file)) : selfIn(file);
      receivers.set(file.scope, { name: parameterName(parameters[0])?.text ?? "", type });
    }
    const documented = readDocstring(file, body);
    const inject = injector(file, name, decorators);
    const slots = parameters.map((parameter, index): Slot => {
      const [identifier, declared = UNKNOWN] = [parameterName(parameter) as Syntax, types[index]];
      const isInjected = index >= Number(hasReceiver) && !parameter.get("value") && !parameter.text.startsWith("*");
      const given = inject && isInjected ? inject(identifier) : (defaults[index] ?? UNKNOWN);
      // Callers may pass anything, so what is known of an unannotated parameter is only some of its values.
      const known = () => [documented(identifier.text), given].filter((value) => value >= 0);
      const values = declared === UNKNOWN ? [UNKNOWN, ...known()] : undefined;
      file.local(identifier, values ? file.add("either", values) : declared, node.start);
      return { name: identifier.text, values };
    });
    // Another decorator may change what the function is given.
    if (decorators.every((text) => /^@(static|class)method\b/.test(text))) {
      const star = parameters.findIndex(({ text }) => text.startsWith("*"));
      noteParameters(
        file.scope,
        slots.slice(Number(hasReceiver)),
        (star < 0 ? slots.length : star) - Number(hasReceiver),
      );
    }
    const yields = readBody(file, body, documented(RESULT));
    const { scope } = file;
    const yielded = () => file.add("element", scope.returns ?? UNKNOWN);
    if (isDecorated(/contextmanager$/)) scope.returns = file.add("builtin", "ContextManager", [yielded()]);
    else if (fixture && yields) scope.returns = yielded();
  });
  if (fixture) declareFixture(file, fixture, name.text, binding.value);
  if (type !== undefined && isDecorated(/property$/)) binding.value = file.add("call", binding.value, []);
}

function parameterType(file: Collector, parameter: Syntax): Ref {
  const declared = annotation(file, parameter.get("type"));
  if (parameter.text.startsWith("**")) return file.add("builtin", "dict", [UNKNOWN, declared]);
  return parameter.text.startsWith("*") ? file.add("builtin", "list", [declared]) : declared;
}

/** Tells whether the function yields. */
function readBody(file: Collector, body: Syntax | undefined, documented: Ref): boolean {
  const { scope } = file;
  const found = { returned: documented === UNKNOWN ? [] : [documented], yielded: [] };
  results.set(scope, found);
  file.visitAll(body?.children);
  scope.returns ??=
    found.yielded.length > 0 ? file.add("builtin", "list", [file.either(found.yielded)]) : file.either(found.returned);
  return found.yielded.length > 0;
}
