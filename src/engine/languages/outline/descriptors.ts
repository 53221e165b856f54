import type { Descriptor } from "../api/descriptor.ts";

function outline(name: string, extensions: string, more?: Partial<Descriptor>): Descriptor {
  const load = async () => (await import("./index.ts")).outlineLanguage(name);
  return { name, tier: "outline", extensions: extensions.split(" "), load, ...more };
}

const LONGEST_WRITTEN_LINE = 500;
function whyMinified(path: string, content: Uint8Array): string | undefined {
  const isOneLine = content.length > LONGEST_WRITTEN_LINE && !content.subarray(0, -1).includes(10);
  return isOneLine || path.endsWith(".min.css") ? "is minified" : undefined;
}

/** Each has a query in queries.ts, and a grammar of the same name. */
export const OUTLINE_LANGUAGES: Descriptor[] = [
  outline("clojure", ".clj .cljs .cljc .bb", { interpreters: /^bb$/ }),
  outline("css", ".css", { whyNotSource: whyMinified }),
  outline("elm", ".elm"),
  outline("gdscript", ".gd"),
  outline("gleam", ".gleam"),
  outline("haskell", ".hs", { interpreters: /^run(haskell|ghc)$/ }),
  // Not `.tfvars`, which is where secrets are kept.
  outline("hcl", ".tf .hcl"),
  outline("latex", ".tex .sty"),
  outline("nix", ".nix"),
  outline("perl", ".pl .pm", { interpreters: /^perl[\d.]*$/ }),
  outline("powershell", ".ps1 .psm1", { interpreters: /^pwsh$/ }),
  outline("r", ".r", { interpreters: /^Rscript$/ }),
  outline("scss", ".scss"),
  outline("zig", ".zig"),
];
