import type { Framework } from "./api/framework.ts";
import { routes } from "./laravel-routes.ts";

export const laravel: Framework = {
  name: "Laravel",
  languages: ["php"],
  packages: ["laravel/framework"],
  routes,
};
