import type { Framework } from "./api/framework.ts";
import { uses } from "./api/name-rules.ts";
import { argumentOf, call, textOfArgument } from "./api/name-shapes.ts";

export const fetchApi: Framework = {
  name: "fetch",
  languages: ["typescript", "vue", "svelte", "astro"],
  names: [
    uses("url", call("fetch", { on: /^(window|globalThis)?$/ }), {
      as(name, file, { call }) {
        const hasOptions = call && argumentOf(file, call.arguments, 1);
        return { name, qualifier: hasOptions ? textOfArgument(file, call, "options.method")?.toUpperCase() : "GET" };
      },
    }),
  ],
};
