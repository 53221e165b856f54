import type { MemoryStatusArgs } from "../../../generated/builtin-types.ts";
import { FACTS_FORMAT, TRUST } from "../../features/memory/fact.ts";
import { Memory } from "../../features/memory/memory.ts";
import { object } from "../schema.ts";
import { counted, textOf } from "../shared/format.ts";
import { defineTool } from "../tool.ts";
import { READ_SCOPE } from "./parameters.ts";
import { predecessorNote, setAsideNote } from "./wording.ts";

export const status = defineTool<MemoryStatusArgs>({
  name: "tracedecay_memory_status",
  description: "Counts the remembered facts by scope and category, and says where they are stored.",
  parameters: object(READ_SCOPE),
  read_only: true,
  group: "memory",
  run({ memory_scope }, { project }) {
    const memory = new Memory(project, memory_scope);
    const scopes = memory.stores.map((store) => {
      const stored = store.read((table) => table.all());
      const current = stored?.filter((fact) => !fact.superseded_by) ?? [];
      const categories = [...Map.groupBy(current, (fact) => fact.category)].map(([name, facts]) => [
        name,
        facts.length,
      ]);
      return {
        memory_scope: store.scope,
        facts: current.length,
        categories: Object.fromEntries(categories),
        low_trust: current.filter(({ trust }) => trust < TRUST.shownFrom).length,
        superseded: (stored?.length ?? 0) - current.length,
        file: stored ? store.file : null,
        set_aside: store.setAside,
      };
    });
    const lines = scopes.map(({ memory_scope: scope, facts, categories, low_trust, superseded, file }) => {
      const kinds = Object.entries(categories).map((pair) => pair.join(" "));
      const details = `${facts > 0 ? ` (${kinds.join(", ")})` : ""}, ${low_trust} of low trust, ${superseded} more superseded, in ${file}`;
      return `${scope}: ${counted(facts, "fact")}${file ? details : ""}`;
    });
    return {
      text: textOf(lines, setAsideNote(memory), predecessorNote(memory)),
      data: { format: FACTS_FORMAT, scopes },
    };
  },
});
