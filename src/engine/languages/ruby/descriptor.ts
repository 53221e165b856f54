import type { Descriptor } from "../api/descriptor.ts";
import { testing } from "./testing.ts";

export const ruby: Descriptor = {
  name: "ruby",
  tier: "resolved",
  extensions: [".rb", ".rake", ".gemspec", ".ru", ".builder", ".jbuilder", ".podspec"],
  fileNames: /^(Rake|Gem|Guard|Cap|Pod|Fast|Vagrant|Brew|Danger)file$/,
  interpreters: /^j?ruby[\d.]*$/,
  constructorNames: ["initialize"],
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  routing: async () => (await import("./routes.ts")).routing,
  load: async () => (await import("./index.ts")).language,
};

export const erb: Descriptor = {
  name: "erb",
  tier: "resolved",
  extensions: [".erb"],
  linksWith: ruby.name,
  analysis: ruby.analysis,
  load: async () => (await import("./index.ts")).templates,
};
