/** What a pyproject.toml, a setup.py or a requirements.txt says about its package. */
import { posix } from "node:path";
import type { PackageFacts } from "../api/analysis/analysis.ts";
import { besides, tomlTable } from "../api/analysis/manifests.ts";
import type { ProjectFiles } from "../api/testing/testing.ts";

/** A package that can be installed is a library, unless it says otherwise or is laid out to be deployed. */
function isLibrary(text: string, names: readonly string[], sources: string[]): boolean {
  if (names.includes("setup.py")) return true;
  const { project, "build-system": builder } = tomlTable(text);
  const poetry = tomlTable(text, "tool", "poetry");
  if (tomlTable(text, "tool", "uv").package === false || poetry["package-mode"] === false) return false;
  const isDjangoSite = sources.some((source) => /^((src|app|backend)\/)?manage\.py$/.test(source));
  if (builder) return !(isDjangoSite && names.includes("Procfile"));
  return project !== undefined && !isDjangoSite && !names.includes("Procfile") && !names.includes("Dockerfile");
}

export function readPackage(path: string, files: ProjectFiles, sources: readonly string[]): PackageFacts {
  const text = files.read(path);
  const names = besides(files, path);
  const project = { ...tomlTable(text, "tool", "poetry"), ...tomlTable(text, "project") };
  const modules = Object.values(Object(project.scripts)).map((target) =>
    `${target}`.split(":")[0]?.replaceAll(".", "/"),
  );
  const client = ["uv", "poetry"].find((name) => files.read(posix.join(posix.dirname(path), `${name}.lock`)) !== "");
  const runner = client ? `${client} run ` : "";
  const usesPytest = /pytest/.test(text) || sources.some((source) => posix.basename(source) === "conftest.py");
  return {
    name: typeof project.name === "string" ? project.name : /\bname\s*=\s*["']([\w.-]+)/.exec(text)?.[1],
    isLibrary: isLibrary(
      text,
      names,
      sources.map((source) => posix.relative(posix.dirname(path), source)),
    ),
    programs: sources.filter((source) =>
      modules.some((module) => `/${source}`.replace(/(\/__init__)?\.py$/, "").endsWith(`/${module}`)),
    ),
    commands: [
      ...(names.includes("manage.py") ? [`${runner}python manage.py test`] : []),
      ...(usesPytest || names.includes("pytest.ini") ? [`${runner}python -m pytest`] : []),
      ...(names.includes("tox.ini") ? ["tox"] : []),
    ],
  };
}
