/** How facts are told. Each stays on one line, so that its text cannot pass for a line of the answer. */
import { oneLine } from "../../base/words.ts";
import { type Fact, maskedFact, type Scope } from "../../features/memory/fact.ts";
import type { Memory, Recalled } from "../../features/memory/memory.ts";
import { textOf } from "../shared/format.ts";
import type { Answer } from "../tool.ts";

/** The approval dialog cuts long lines, so a preview breaks them first. */
const PREVIEW_LINE = /.{1,70}(?=\s|$)|.{1,70}/gu;
const STATES = { same: "", changed: " (its code has changed since)", gone: " (its code is gone)" };

export function aboutOf({ entities }: Recalled): string {
  const named = entities.map(({ text, id, state = "same" }) => oneLine(id ?? text) + STATES[state]);
  return named.length > 0 ? ` About ${named.join(", ")}.` : "";
}

export function factLine(recalled: Recalled): string {
  const { fact_id, content, category, tags, trust, superseded_by } = recalled.fact;
  const labels = [
    recalled.scope === "user" && "user",
    category !== "general" && category,
    `trust ${trust}`,
    ...tags.map(oneLine),
  ];
  const successor = superseded_by ? ` Superseded by ${superseded_by}.` : "";
  return `${fact_id} (${labels.filter(Boolean).join(", ")}): ${oneLine(content)}${aboutOf(recalled)}${successor}`;
}

export const factData = ({ fact, scope, entities, isCodeChanged }: Recalled) => ({
  ...fact,
  memory_scope: scope,
  entities: entities.map(({ text, id }) => id ?? text),
  code_changed: isCodeChanged,
});

export function setAsideNote({ stores }: Memory): string | false {
  const files = stores.flatMap((store) => store.setAside);
  return (
    files.length > 0 && `Facts may be missing: a damaged store was set aside as ${files.join(", ")}. Tell the user.`
  );
}

export function predecessorNote({ stores }: Memory): string | undefined {
  const [earlier] = stores.flatMap((store) => store.predecessor ?? []);
  return (
    earlier &&
    `A project that was at this path before left its facts in ${earlier.file}. They are not used, since this one does not resemble it. Tell the user, who can take them over by writing ${earlier.id} into ${earlier.idFile}.`
  );
}

/** What the user approves: the scope, and the whole fact before and after. */
export function preview(action: string, scope: Scope, { before, after }: { before?: Fact; after?: Fact }): Answer {
  const where = scope === "user" ? "user scope, for all your projects" : "project scope, for this project";
  const diffOf = (form: (fact: Fact) => Fact) => {
    const old = before ? linesOf(form(before)) : [];
    const next = after ? linesOf(form(after)) : [];
    return textOf(
      `${action} (${where}):`,
      old.map((line) => `${next.includes(line) ? " " : "-"} ${line}`),
      next.filter((line) => !old.includes(line)).map((line) => `+ ${line}`),
    );
  };
  const diff = diffOf(maskedFact);
  const data = { dry_run: true, diff, files: [] };
  return { text: `Nothing was changed yet. ${diff}`, data, unmaskedDiff: diffOf((fact) => fact) };
}

function linesOf({ content, category, tags, entities, trust, source_label, metadata, superseded_by }: Fact): string[] {
  const about = entities.map(({ text }) => text).join(", ");
  const fields = { about, tags: tags.join(", "), source_label, metadata: JSON.stringify(metadata), superseded_by };
  const given = Object.entries(fields).flatMap(([key, value]) => (value ? `${key}: ${value}` : []));
  const lines = [content, ...given, `category: ${category}, trust: ${trust}`];
  return lines.flatMap(
    (line) =>
      oneLine(line)
        .match(PREVIEW_LINE)
        ?.map((part) => part.trim()) ?? [],
  );
}
