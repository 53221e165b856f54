import type { Framework } from "./api/framework.ts";
import { routes } from "./django-routes.ts";

export const django: Framework = {
  name: "Django",
  languages: ["python"],
  packages: ["django"],
  routes,
};
