/**
 *     <ProjectReference Include="..\Core\Core.csproj" />
 *     <Using Include="Farm.Tools" />
 *
 * A file belongs to the nearest folder with a project file, and sees the projects that it refers to, at any remove.
 */
import { posix } from "node:path";
import { foldersUp } from "../../resolve/link/nearness.ts";
import { elementsNamed, parseXml } from "../../syntax/xml.ts";
import type { Lookups } from "../api/lookups.ts";

export interface Projects {
  /** The folder of the project that the files in a folder belong to. */
  homeOf(folder: string): string | undefined;
  /** The folders of a project and of those that it depends on. */
  seenFrom(home: string | undefined): Set<string | undefined>;
  /** The namespaces that a project opens in all of its files. */
  usingsOf(home: string | undefined): string[];
}

export function projectsOf(lookups: Lookups): Projects {
  const byFolder = lookups.memo(() => Map.groupBy(lookups.manifests(), (path) => posix.dirname(path)));
  const rootsIn = lookups.memo((home: string | undefined) =>
    (byFolder().get(home ?? "") ?? []).map((path) => parseXml(lookups.read(path) ?? "")),
  );
  const included = (home: string | undefined, name: string) =>
    rootsIn(home)
      .flatMap((root) => elementsNamed(root, name))
      .flatMap(({ attributes }) => attributes.get("Include")?.value.split(";") ?? [])
      .map((item) => item.trim());
  return {
    homeOf: lookups.memo((folder: string) => foldersUp(folder).find((one) => byFolder().has(one))),
    seenFrom: lookups.memo((home: string | undefined) => {
      const seen = new Set([home]);
      for (const folder of seen) {
        for (const path of included(folder, "ProjectReference"))
          seen.add(posix.dirname(posix.join(folder ?? ".", path.replaceAll("\\", "/"))));
      }
      return seen;
    }),
    usingsOf: lookups.memo((home: string | undefined) => included(home, "Using")),
  };
}
