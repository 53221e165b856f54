// Node strips types by itself, except under node_modules, where an npm install puts this package.
import { readFileSync } from "node:fs";
import module from "node:module";

if (!module.registerHooks) {
  console.error(`Error: pi-tracedecay needs Node 22.19 or later, and this is ${process.version}. Upgrade Node.`);
  process.exit(1);
}

// SQLite and type stripping announce themselves as experimental on stderr, which callers read as a warning.
process.removeAllListeners("warning");

const sources = new URL("../src/", import.meta.url).href;
module.enableCompileCache();
if (sources.includes("/node_modules/")) {
  module.registerHooks({
    load(url, context, nextLoad) {
      if (!url.startsWith(sources) || !url.endsWith(".ts")) return nextLoad(url, context);
      const source = module.stripTypeScriptTypes(readFileSync(new URL(url), "utf8"));
      return { format: "module", source, shortCircuit: true };
    },
  });
}
