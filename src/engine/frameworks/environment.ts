/** Environment variables, as each language reads them. A sample such as `.env.example` defines them. */
import type { Framework } from "./api/framework.ts";
import { defines, uses } from "./api/name-rules.ts";
import { call, declaration, destructured, member } from "./api/name-shapes.ts";

const read = (languages: string[], cue: RegExp, names: string, on: RegExp) =>
  uses("environment", call(names, { on }), { languages, cue });

export const environment: Framework = {
  name: "environment",
  languages: ["properties"],
  names: [
    defines("environment", declaration(), { in: /(^|[/.])env\b[^/]*$/ }),
    uses("environment", member("process.env import.meta.env Bun.env"), { languages: ["typescript"] }),
    uses("environment", destructured("process.env import.meta.env Bun.env"), { languages: ["typescript"] }),
    read(["typescript"], /\bDeno\.env\b/, "get", /^Deno\.env$/),
    uses("environment", member("os.environ environ"), { languages: ["python"] }),
    read(["python"], /\bgetenv\(/, "getenv", /^(os)?$/),
    read(["python"], /\benviron\.(get|setdefault|pop)\(/, "get setdefault pop", /^(os\.)?environ$/),
    uses("environment", call("env bool int str list", { on: /^(env)?$/ }), {
      languages: ["python"],
      imports: /^environs?$/,
      as: (name) => /^[A-Z\d_]+$/.test(name) && name,
    }),
    uses("environment", member("ENV"), { languages: ["ruby"] }),
    read(["ruby"], /\bENV\.(fetch|key\?)/, "fetch key?", /^ENV$/),
    uses("environment", member("$_ENV"), { languages: ["php"] }),
    read(["php"], /\b(get)?env\(/, "env getenv", /^$/),
    read(["go"], /\bos\.(Getenv|LookupEnv)\(/, "Getenv LookupEnv", /^os$/),
    read(["java"], /\bSystem\.getenv\(/, "getenv", /^System$/),
    read(["csharp"], /\bGetEnvironmentVariable\(/, "GetEnvironmentVariable", /Environment$/),
    read(["rust"], /\benv::var(_os)?\(/, "var var_os", /(^|::)env$/),
    read(["elixir"], /\bSystem\.(get|fetch)_env/, "get_env fetch_env fetch_env!", /^System$/),
  ],
};
