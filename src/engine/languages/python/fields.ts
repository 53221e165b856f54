/**
 *     @dataclass
 *     class Firing:
 *         heat: int
 *
 * The fields of such a class are the parameters of the constructor that it is given.
 */
import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import type { WrittenHeader } from "../../syntax/tree-sitter/table.ts";

const lastNameOf = (node: Syntax | undefined): string | undefined =>
  node?.type === "call" || node?.type === "subscript" || node?.type === "generic_type" || node?.type === "type"
    ? lastNameOf(node.first)
    : (node?.get("attribute") ?? node)?.text;

const optionOf = (call: Syntax | undefined, name: string) =>
  (call?.type === "call" ? call.inside("arguments") : []).find((one) => one.get("name")?.text === name)?.get("value");

export function fieldsHeader(node: Syntax, [parent]: Syntax[]): WrittenHeader | undefined {
  const decorator = parent?.allOfType("decorator").find(({ first }) => lastNameOf(first) === "dataclass")?.first;
  const bases = node.inside("superclasses").map(lastNameOf);
  const body = node.inside("body");
  const isModel = `${bases}` === "BaseModel";
  if (!decorator && !isModel && `${bases}` !== "NamedTuple") return undefined;
  const fields = body.flatMap(({ type, first }) =>
    type === "expression_statement" && first?.type === "assignment" ? first : [],
  );
  const declares = (name: string) => body.some((one) => (one.get("name") ?? one.first?.get("left"))?.text === name);
  // A model's settings and validators may take its fields under other names, or fill them in.
  const isAdjusted =
    isModel &&
    (declares("Config") || declares("model_config") || body.some(({ type }) => type === "decorated_definition"));
  if (declares("__init__") || isAdjusted || optionOf(decorator, "init")?.text === "False") return undefined;

  let isByName = isModel || optionOf(decorator, "kw_only")?.text === "True";
  const parameters = fields.flatMap((field): WrittenParameter | [] => {
    const [type, value] = [field.get("type"), field.get("right")];
    isByName ||= lastNameOf(type) === "KW_ONLY";
    if (!type || /^(ClassVar|KW_ONLY)$/.test(lastNameOf(type) ?? "") || optionOf(value, "init")?.text === "False")
      return [];
    const isBareField =
      lastNameOf(value) === "field" && !optionOf(value, "default") && !optionOf(value, "default_factory");
    const mayBeAbsent =
      isModel && (field.text.startsWith("_") || type.first?.type !== "identifier" || type.text === "Any");
    const passed = isByName || optionOf(value, "kw_only") ? "name" : "either";
    return {
      node: field,
      name: field.get("left")?.text,
      type,
      isOptional: (value && !isBareField) || mayBeAbsent,
      passed,
    };
  });
  // The fields of its bases come first, and a model drops the names that it does not know.
  const inherits = decorator !== undefined && bases.some((base) => base !== "Generic");
  const before: WrittenParameter[] = inherits ? [{ node, passed: "rest" }] : [];
  const after: WrittenParameter[] = inherits || isModel ? [{ node, passed: "named_rest" }] : [];
  return { parameters: [...before, ...parameters, ...after] };
}
