// Lets this thread import the package's TypeScript. Node strips no types under node_modules, where npm puts the package,
// and some builds of it strip none at all. Bun needs no help.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import module from "node:module";
import { fileURLToPath } from "node:url";
import { stripTypes } from "./strip-types.mjs";

const SOURCES = new URL("../src/", import.meta.url).href;
// Inside the package, so that only someone who could change its code can change this.
const CACHE = fileURLToPath(new URL("../.cache/code/", import.meta.url));

/** A cached file ends with the digest of its source, so one that is outdated or cut short is made again. */
function javascriptOf(url) {
  const source = readFileSync(new URL(url), "utf8");
  const stamp = `\n// ${createHash("sha256").update(source).digest("hex")}\n`;
  const file = `${CACHE}${url.slice(SOURCES.length).replaceAll("/", "+")}.js`;
  try {
    const cached = readFileSync(file, "utf8");
    if (cached.endsWith(stamp)) return cached;
  } catch {
    // Not cached yet.
  }
  const code = stripTypes(source) + stamp;
  try {
    const partial = `${file}.${crypto.randomUUID()}`;
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(partial, code);
    renameSync(partial, file);
  } catch {
    // A read-only installation strips at each start, which costs only time.
  }
  return code;
}

if (!process.versions.bun) {
  if (!module.registerHooks) {
    throw new Error(`pi-tracedecay needs Node 22.19 or later, and this is ${process.version}. Upgrade Node.`);
  }
  module.registerHooks({
    // The sources name each other exactly, and Node's search for a file takes a quarter of the time to start.
    resolve(specifier, context, nextResolve) {
      const isOwn = context.parentURL?.startsWith(SOURCES) && specifier.startsWith(".") && specifier.endsWith(".ts");
      if (!isOwn) return nextResolve(specifier, context);
      return { url: new URL(specifier, context.parentURL).href, format: "module", shortCircuit: true };
    },
    load(url, context, nextLoad) {
      if (!url.startsWith(SOURCES) || !url.endsWith(".ts")) return nextLoad(url, context);
      return { format: "module", source: javascriptOf(url), shortCircuit: true };
    },
  });
}
