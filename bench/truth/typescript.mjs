// Who calls what, according to the TypeScript checker. Getters and functions passed as values are not calls.
import { relative, sep } from "node:path";
import { compile, lineOf, ts, walk } from "./compiler.mjs";

const MAX_ALIAS_DEPTH = 8;

/** Returns a `Truth`, which score.ts describes. */
export function truthOf(root) {
  const { program, paths } = compile(root);
  const checker = program.getTypeChecker();
  const sources = paths.map((path) => ({
    tree: program.getSourceFile(path),
    file: relative(root, path).split(sep).join("/"),
  }));
  const byNode = findDeclarations(sources);
  const declarationsOf = (symbol) => [...new Set(nodesOf(checker, symbol).flatMap((node) => byNode.get(node) ?? []))];
  const unbound = new Set();

  for (const { tree, file } of sources) {
    walk(tree, (node) => {
      const callee = calleeOf(node);
      const name = callee && ts.isPropertyAccessExpression(callee) ? callee.name : callee;
      if (!name || !ts.isMemberName(name)) return;
      const symbol = checker.getSymbolAtLocation(name);
      if (name !== callee && nodesOf(checker, symbol).length === 0) unbound.add(`${file}:${name.text}`);
      for (const target of declarationsOf(symbol)) target.callers.push({ file, line: lineOf(name) });
    });
  }

  for (const [node, declaration] of byNode) {
    if (declaration.kind !== "method") continue;
    const bases = baseTypes(checker, node.parent).flatMap((type) => declarationsOf(type.getProperty(declaration.name)));
    declaration.dispatch.push(
      ...bases.flatMap((base) => (base === declaration ? [] : base.callers.map(({ file }) => file))),
    );
  }
  return { declarations: [...new Set(byNode.values())], unbound: [...unbound] };
}

function calleeOf(node) {
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.SuperKeyword) {
    return ts.findAncestor(node, ts.isClassLike).heritageClauses?.[0].types[0].expression;
  }
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return unwrap(node.expression);
  if (ts.isTaggedTemplateExpression(node)) return unwrap(node.tag);
  return ts.isJsxOpeningLikeElement(node) ? node.tagName : undefined;
}

/** Maps each declaring syntax node to its declaration. Overloads are siblings with one name, and share one. */
function findDeclarations(sources) {
  const byNode = new Map();
  for (const { tree, file } of sources) {
    const byKey = new Map();
    walk(tree, (node) => {
      const kind = kindOf(node);
      if (!kind) return;
      const name = isModuleExports(node) ? (unwrap(assignedTo(node)).name?.text ?? "default") : node.name.text;
      const key = [node.parent.pos, node.parent.kind, hasModifier(node, ts.ModifierFlags.Static), name].join();
      if (!byKey.has(key)) byKey.set(key, { name, kind, file, lines: [], callers: [], dispatch: [] });
      const declaration = byKey.get(key);
      const whole = assignedTo(node) ? node.parent : node;
      declaration.lines.push(lineOf(node.name));
      declaration.endLine = tree.getLineAndCharacterOfPosition(whole.end).line + 1;
      // The checker may name the member, the assignment, or the function expression itself.
      const value = node.initializer ?? assignedTo(node);
      for (const each of [node, whole, value ? unwrap(value) : node]) byNode.set(each, declaration);
    });
  }
  return byNode;
}

/** "function" or "method" for a callable declaration with a body, and "other" for a member without one. */
function kindOf(node) {
  if (!node.name || !ts.isMemberName(node.name)) return undefined;
  const value = node.initializer ?? assignedTo(node);
  const holdsFunction = value && (ts.isArrowFunction(unwrap(value)) || ts.isFunctionExpression(unwrap(value)));
  if (ts.isFunctionDeclaration(node)) return "function";
  if (ts.isVariableDeclaration(node)) return holdsFunction ? "function" : undefined;
  if (ts.isMethodDeclaration(node)) return hasModifier(node, ts.ModifierFlags.Abstract) ? "other" : "method";
  if (ts.isPropertyDeclaration(node)) return holdsFunction ? "method" : "other";
  if (ts.isPropertyAssignment(node) && holdsFunction) return "method";
  if (ts.isPropertyAccessExpression(node) && holdsFunction && node.flags & ts.NodeFlags.JavaScriptFile) {
    return /^(module\.)?exports\b/.test(node.getText()) ? "function" : "method";
  }
  return ts.isMethodSignature(node) || ts.isPropertySignature(node) ? "other" : undefined;
}

const isModuleExports = (node) => ts.isPropertyAccessExpression(node) && node.getText() === "module.exports";

/** The `value` of `a.b = value`, by which JavaScript declares members. */
function assignedTo(node) {
  const { left, operatorToken, right } = node.parent;
  return left === node && operatorToken?.kind === ts.SyntaxKind.EqualsToken ? right : undefined;
}

/** The nodes that declare a symbol, seen through import and export aliases, `{ f }` and `const { f } = ns`. */
function nodesOf(checker, given, depth = 0) {
  if (!given || depth > MAX_ALIAS_DEPTH) return [];
  const symbol = given.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(given) : given;
  return (symbol.declarations ?? []).flatMap((node) => {
    if (ts.isShorthandPropertyAssignment(node)) {
      return nodesOf(checker, checker.getShorthandAssignmentValueSymbol(node), depth + 1);
    }
    const isDestructured =
      ts.isBindingElement(node) &&
      ts.isObjectBindingPattern(node.parent) &&
      ts.isVariableDeclaration(node.parent.parent);
    if (!isDestructured) return [node];
    const property = checker.getTypeAtLocation(node.parent).getProperty((node.propertyName ?? node.name).getText());
    const origins = nodesOf(checker, property, depth + 1);
    return origins.length > 0 ? origins : [node];
  });
}

/** Every type that a class extends or implements, or the type that an object literal is expected to have. */
function baseTypes(checker, owner, seen = new Set()) {
  if (seen.has(owner)) return [];
  seen.add(owner);
  if (ts.isObjectLiteralExpression(owner)) return [checker.getContextualType(owner)?.getNonNullableType() ?? []].flat();
  const direct = (owner.heritageClauses ?? []).flatMap(({ types }) =>
    types.map((type) => checker.getTypeAtLocation(type)),
  );
  return direct.flatMap((type) => [
    type,
    ...(type.symbol?.declarations ?? []).flatMap((node) => baseTypes(checker, node, seen)),
  ]);
}

/** Strips parentheses, `!` and type assertions. */
function unwrap(node) {
  const wrappers = [
    ts.isParenthesizedExpression,
    ts.isNonNullExpression,
    ts.isAssertionExpression,
    ts.isSatisfiesExpression,
  ];
  return wrappers.some((is) => is(node)) ? unwrap(node.expression) : node;
}

const hasModifier = (node, flag) => Boolean(ts.getCombinedModifierFlags(node) & flag);
