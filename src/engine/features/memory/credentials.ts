const MASK = "[masked]";
/** With this rule, a text could switch the others off by a comment. */
const SWITCH_RULE = "@secretlint/secretlint-rule-filter-comments";

/** The places in `text` that look like credentials, by secretlint's recommended rules. */
export async function credentialsIn(text: string): Promise<{ kind: string; start: number; end: number }[]> {
  const [{ lintSource }, preset] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
  ]);
  const rules = preset.rules
    .filter(({ meta }) => meta.id !== SWITCH_RULE)
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));
  const { messages } = await lintSource({
    source: { content: text, filePath: "text.txt", ext: ".txt", contentType: "text" },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages.map(({ messageId, range: [start, end] }) => ({ kind: messageId, start, end }));
}

/** Some rules report a range that stops short of the secret's end, so the mask runs on to the next space. */
export async function maskCredentials(text: string): Promise<string> {
  let [masked, done] = ["", 0];
  for (const { start, end } of (await credentialsIn(text)).sort((a, b) => a.start - b.start)) {
    if (start >= done) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end + text.slice(end).search(/\s|$/));
  }
  return masked + text.slice(done);
}
