/** Shows a command's output in the terminal's transcript. A notification would replace the one before it. */
import { randomUUID } from "node:crypto";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";

const OUTPUT_ENTRY = "pi-tracedecay.output";

/** The session's file gets only an id, so that a fact that was listed and then forgotten is gone for good. */
export function transcriptOf(pi: ExtensionAPI): (text: string) => void {
  const outputs = new Map<string | undefined, string>();
  pi.registerEntryRenderer<{ id: string }>(OUTPUT_ENTRY, ({ data }) => {
    const text = outputs.get(data?.id);
    return text === undefined ? undefined : new Text(text, 1, 0);
  });
  return (text) => {
    const id = randomUUID();
    outputs.set(id, text);
    pi.appendEntry(OUTPUT_ENTRY, { format: 1, id });
  };
}
