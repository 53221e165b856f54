/** Does ahead of an edit what the first review in a process would have to do, whatever the edit is. */
import { syntaxDetailOf } from "../../index/parse/parse-one.ts";
import { languageNamed } from "../../languages/registry.ts";
import type { Project } from "../../model/project.ts";
import { usesIn } from "../review/uses.ts";

export async function loadReview(project: Project): Promise<void> {
  const code = project.files.values().filter(({ language }) => languageNamed(language).tier === "resolved");
  const [commonest = []] = [...Map.groupBy(code, ({ language }) => language).values()].sort(
    (a, b) => b.length - a.length,
  );
  const typical = commonest.sort((a, b) => a.bytes - b.bytes)[commonest.length >> 1]?.path;
  // A worker loads the parser while this process loads the rest.
  await Promise.all([
    typical && syntaxDetailOf(project, typical),
    project.graph().then(() => (typical ? usesIn(project, typical) : [])),
  ]);
}
