import type { Framework } from "../api/routing/framework.ts";
import { controllers } from "../api/routing/rules.ts";

export const spring: Framework = {
  name: "Spring",
  words: ["Request", "Get", "Post", "Put", "Patch", "Delete"].map((word) => `${word}Mapping`),
  evidence: /@(Request|Get|Post|Put|Patch|Delete)Mapping\b/,
  controller: controllers({
    prefix: /^RequestMapping$/,
    method: /^(?:Request|(Get|Post|Put|Patch|Delete))Mapping$/,
    path: ["path", "value", 0],
    skip: /^FeignClient$/,
  }),
  slashes: "kept",
};
