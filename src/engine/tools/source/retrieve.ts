import type { RetrieveArgs } from "../../../generated/builtin-types.ts";
import { readSavedAnswer } from "../../../workspace/saved-answers.ts";
import { Refusal } from "../../base/refusal.ts";
import { count, name, object } from "../schema.ts";
import { defineTool } from "../tool.ts";

export const retrieve = defineTool<RetrieveArgs>({
  name: "tracedecay_retrieve",
  description:
    "Continues an answer that was cut, by the handle it gave. A handle lasts 24 hours and belongs to one project.",
  parameters: object({ handle: name(), offset: count(0, 0), max_chars: { type: "integer", minimum: 1 } }, "handle"),
  read_only: true,
  group: "code search",
  run(args, { project }) {
    const answer = readSavedAnswer(project.root, args);
    if (answer) return answer;
    const message = `No answer is stored under "${args.handle}" for ${project.root}. A handle lasts 24 hours and belongs to one project. Run the original query again.`;
    throw new Refusal("not_found_or_not_authorized", "handle_not_found", message);
  },
});
