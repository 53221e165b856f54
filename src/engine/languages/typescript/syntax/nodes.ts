/** Ways through an oxc tree that do not depend on the types of its nodes. */
import { type Node, visitorKeys } from "oxc-parser";
import { type Span, spanAt } from "../../../base/spans.ts";

type Children = Record<string, Node | (Node | null)[] | null | undefined>;

export const spanOf = ({ start, end }: Span): Span => ({ start, end });

export function addChildren(node: Node, to: Node[]): void {
  for (const key of visitorKeys[node.type] ?? []) {
    const child = (node as unknown as Children)[key];
    if (Array.isArray(child)) {
      for (const item of child) if (item) to.push(item);
    } else if (child) to.push(child);
  }
}

/** In no order. It keeps its own stack, since a long chain of operators is as deep as it is long. */
export function forEachNode(roots: readonly Node[], visit: (node: Node) => void): void {
  const pending = [...roots];
  for (let node = pending.pop(); node; node = pending.pop()) {
    visit(node);
    addChildren(node, pending);
  }
}

/** A node, and the list that it stands in. */
export interface Step {
  node: Node;
  siblings?: readonly Node[];
}

/** The nodes around `offset`, innermost first. */
export function stepsTo(body: readonly Node[], offset: number): Step[] {
  const steps: Step[] = [];
  const top = spanAt(body, offset);
  for (let step: Step | undefined = top && { node: top, siblings: body }; step; step = stepInto(step.node, offset)) {
    steps.push(step);
  }
  return steps.reverse();
}

function stepInto(parent: Node, offset: number): Step | undefined {
  const holds = (node: Node | null | undefined): node is Node => !!node && node.start <= offset && offset < node.end;
  const mayHaveGaps = parent.type === "ArrayExpression" || parent.type === "ArrayPattern";
  for (const key of visitorKeys[parent.type] ?? []) {
    const child = (parent as unknown as Children)[key];
    if (!Array.isArray(child)) {
      if (holds(child)) return { node: child };
      continue;
    }
    const siblings = child as Node[];
    const node = mayHaveGaps ? child.find(holds) : spanAt(siblings, offset);
    if (node) return { node, siblings: mayHaveGaps ? undefined : siblings };
  }
  return undefined;
}
