import type { Framework } from "./api/framework.ts";
import { defines, uses } from "./api/name-rules.ts";
import { declaration, member } from "./api/name-shapes.ts";
import { routes } from "./django-routes.ts";

const isSetting = (name: string) => /^[A-Z][A-Z\d_]*$/.test(name) && name;

export const django: Framework = {
  name: "Django",
  languages: ["python"],
  packages: ["django"],
  routes,
  names: [
    defines("setting", declaration(), { in: /(^|[/_])settings(_\w+|\/\w+)?\.py$/, as: isSetting }),
    uses("setting", member("settings"), { imports: /^django\.conf\.settings$/, as: isSetting }),
  ],
};
