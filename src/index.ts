import { type ExtensionAPI, VERSION } from "@earendil-works/pi-coding-agent";
import { BuiltinBackend } from "./backends/builtin/backend.ts";
import { attachCgc } from "./pi/cgc/attach.ts";
import { attachCodegraph } from "./pi/codegraph/attach.ts";
import { attachGraphify } from "./pi/graphify/attach.ts";
import { Host } from "./pi/host.ts";
import { attachMindplace } from "./pi/mindplace.ts";
import { ALLOW_FLAG, readSettings } from "./pi/settings.ts";
import { ToolRegistry } from "./pi/tools/registry.ts";
import { attachTracedecay } from "./pi/tracedecay/attach.ts";

/** The first release with deferred tools. */
const OLDEST_PI = "0.99.0";

export default function piTracedecay(pi: ExtensionAPI): void {
  pi.registerFlag(ALLOW_FLAG, {
    type: "string",
    description: "Mutating code-graph tools that may run without asking, separated by commas",
  });

  // Everything is registered at session start, where names that other extensions own can be seen and left alone.
  let host: Host | undefined;
  pi.on("session_start", async ({ reason }, ctx) => {
    if (host) return;
    if (VERSION.localeCompare(OLDEST_PI, "en", { numeric: true }) < 0) {
      const sentence = `pi-tracedecay needs Pi ${OLDEST_PI} or later and this is ${VERSION}, so it stays off until you update Pi.`;
      return ctx.hasUI ? ctx.ui.notify(sentence, "warning") : console.error(sentence);
    }
    host = new Host(pi, ctx);
    const settings = readSettings(host);
    const tools = new ToolRegistry(host);
    const engine = new BuiltinBackend(host, settings.exclude);
    host.onClose(() => engine.close());
    attachTracedecay({ host, tools, engine, settings, startReason: reason });
    attachMindplace(host, tools, engine);
    attachCodegraph(host, tools);
    attachCgc(host);
    attachGraphify(host);
  });
}
