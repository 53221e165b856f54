import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { fitToBudget } from "../../src/runtime/fit.ts";
import { readSavedAnswer } from "../../src/workspace/saved-answers.ts";
import { bridgeToStandin, entryOf } from "../support/bridge.ts";
import { scratch } from "../support/project.ts";

beforeEach(() => void vi.stubEnv("PI_TRACEDECAY_HOME", scratch("home")));

const hex = (length) =>
  fc.string({ unit: fc.constantFrom(..."0123456789abcdef"), minLength: length, maxLength: length });
const nodeId = hex(64).map((digits) => `symbol.v1.sha256:${digits}`);
const handle = hex(24).map((digits) => `rh_${digits}`);
const filler = fc.string({ unit: "grapheme", maxLength: 80 });
const answer = fc.record({
  parts: fc.array(fc.oneof(filler, filler, nodeId), { minLength: 20, maxLength: 120 }),
  separator: fc.constantFrom("\n", " ", '","', "\r\n"),
  cursor: fc.base64String({ minLength: 8, maxLength: 200 }),
  handle,
  state: hex(64).map((digits) => `sha256:${digits}`),
  budget: fc.integer({ min: 4, max: 3000 }),
});

/** The shown part and every page that its notice leads to. */
function piecesOf(fitted, whole) {
  const call = /\n\[Shown: the first \d+ of (\d+) characters\. Continue with tracedecay_retrieve (\{.*?\})/.exec(
    fitted,
  );
  if (!call) return [fitted.slice(0, whole.length)];
  expect(Number(call[1])).toBe(whole.length);
  const pieces = [fitted.slice(0, call.index)];
  for (let args = JSON.parse(call[2]); args.offset !== null; ) {
    const { data } = readSavedAnswer("/project", { ...args, max_chars: 500 });
    pieces.push(data.content);
    args = { ...args, offset: data.next_offset };
  }
  return pieces;
}

test("truncation loses and alters no handle, id or text", () => {
  const property = fc.property(answer, ({ parts, separator, cursor, handle, state, budget }) => {
    const text = `${parts.join(separator)}\nusing handle \`${handle}\`\nexpected_state: ${state}`;
    const fitted = fitToBudget(
      { outcome: "answered", text, data: { next_cursor: cursor } },
      entryOf("search"),
      "/project",
      budget,
    );
    for (const token of [cursor, handle, state]) expect(fitted).toContain(token);
    const pieces = piecesOf(fitted, text);
    expect(pieces.join("")).toBe(text);
    for (const id of parts.filter((part) => part.startsWith("symbol."))) {
      expect(pieces.some((piece) => piece.includes(id))).toBe(true);
    }
  });
  fc.assert(property, { seed: 20261225, numRuns: 150 });
});

test("max_tokens is the bridge's own budget where the binary lacks it, and a warning outlasts the cut", async () => {
  const { call, cli } = bridgeToStandin();
  const whole = "a line of results\n".repeat(1000);
  cli.script({ replies: { context: { text: whole, trailer: "code_graph_freshness: stale" } } });
  const { text } = await call("context", { task: "x", max_tokens: 500 });
  expect(cli.sent("context")[0].args).toEqual({ task: "x" });
  expect(text.length).toBeLessThanOrEqual(2000);
  expect(text).toMatch(/^code_graph_freshness: stale\n/);

  const next = JSON.parse(/tracedecay_retrieve (\{.*?\})/.exec(text)[1]);
  const unpaged = { parameters: { type: "object", properties: { handle: {} }, additionalProperties: false } };
  const { data } = await call("retrieve", next, { entry: unpaged });
  expect(data.content).toBe(whole.slice(next.offset, data.next_offset));
  expect(cli.sent("retrieve")).toEqual([]);
});

test("a cursor that only the data holds is shown with the argument that takes it", () => {
  const data = { outcome: { value: { payload: { next_cursor: "c2" } } } };
  const text = fitToBudget({ outcome: "answered", text: "ten callers", data }, entryOf("callers"), "/project", 1000);
  expect(text).toMatch(/next_cursor: c2\n.*meta\.cursor/);
});
