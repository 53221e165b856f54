import type { Framework } from "./api/framework.ts";
import { routes } from "./rails-routes.ts";

export const rails: Framework = {
  name: "Rails",
  languages: ["ruby"],
  packages: ["rails"],
  routes,
};
