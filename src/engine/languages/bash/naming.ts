import { words } from "../../base/words.ts";
import type { Naming } from "../api/naming.ts";

export const naming: Naming = {
  keywords: words("case coproc do done elif else esac fi for function if in select then time until while"),
  identifier: /^[A-Za-z_][\w:-]*$/,
  suffix: "-\\w",
  // `trap` and `eval` run what a string says.
  judge: ({ mention }) => (mention.place === "string" ? "possible" : undefined),
  objection: ({ kind }, newName) =>
    kind === "variable" && /\W/.test(newName)
      ? `A variable cannot be called "${newName}". Use letters, digits and "_".`
      : undefined,
};
