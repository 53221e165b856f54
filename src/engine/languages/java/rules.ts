import { library } from "../../resolve/link/library.ts";
import type { Rules } from "../../resolve/link/rules.ts";
import { kotlinFromJava } from "../jvm/properties.ts";
import { generatedMember } from "./lombok.ts";

export const JAVA_RULES: Rules = {
  roles: { type: ["type"], value: ["value", "data", "type"], call: ["function"] },
  missingMember: (...asked) => kotlinFromJava(...asked) ?? generatedMember(...asked),
  library: library({
    item: `get getFirst getLast getOrDefault computeIfAbsent remove next peek poll pop take orElse orElseGet orElseThrow
      join cast newInstance`,
    same: "filter sorted distinct limit skip subList reversed",
    items: "stream parallelStream iterator values findFirst findAny toList min max",
    mapped: "map",
    visitors: "forEach map flatMap filter anyMatch allMatch noneMatch removeIf ifPresent mapToInt mapToLong",
  }),
};
