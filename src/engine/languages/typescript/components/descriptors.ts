import type { Descriptor } from "../../api/descriptor.ts";
import { typescript } from "../descriptor.ts";

const hostOf = (name: string): Descriptor => ({
  name,
  tier: "resolved",
  extensions: [`.${name}`],
  linksWith: typescript.name,
  constructorNames: typescript.constructorNames,
  leads: async () => (await import("./leads.ts")).leads,
  load: typescript.load,
});

export const astro = hostOf("astro");
export const svelte = hostOf("svelte");
export const vue = hostOf("vue");
