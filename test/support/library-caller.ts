export const CALLER_SHOP = {
  "price.ts": ["export function price() { return 1; }"],
  "cart.ts": ['import { price } from "./price";', "export function cart() { return price(); }"],
};

/** A strict TypeScript project that uses the library. `node main.js FOLDER` prints what depends on `price`. */
export const CALLER = {
  "package.json": '{ "type": "module" }',
  "tsconfig.json": JSON.stringify({
    compilerOptions: { strict: true, module: "nodenext", target: "es2022", types: [] },
  }),
  "main.ts": `import { openProject, type ToolResult } from "pi-tracedecay";
declare const process: { argv: string[] };

const project = await openProject(process.argv[2]);
const answer = await project.call("impact", { node_id: "price" }, { signal: AbortSignal.timeout(60_000) });
if (answer.isError) throw new Error(answer.structuredContent.problem.message);
const { nodes }: ToolResult<"tracedecay_impact"> = answer.structuredContent;
console.log(nodes.map(({ id, depth }) => id.concat(" ", depth.toFixed())));
await project.call("status");
await project.close();

export async function mistakes() {
  // @ts-expect-error: a required argument is missing
  await project.call("impact");
  // @ts-expect-error: there is no such tool
  await project.call("impacts", {});
  // @ts-expect-error: a depth is a number
  await project.call("impact", { node_id: "a", max_depth: "2" });
  // @ts-expect-error: a refusal has no nodes
  (await project.call("impact", { node_id: "a" })).structuredContent.nodes.length;
}
`,
};
