/** Spring: `@RequestMapping("/pets") class Pets { @GetMapping("/{id}") … }` */
import type { Framework } from "./api/framework.ts";
import { ANY, decoratorsNamed, methodNamed, noteBases, noteUnread, ownDecorators, slashed } from "./api/route-rules.ts";
import type { Controller, Decorator } from "./api/routing.ts";

const MAPPING = /^(?:Request|(Get|Post|Put|Patch|Delete))Mapping$/;

function pathsOf(mapping: Decorator | undefined): string[] {
  const paths = mapping?.texts("path", "value", 0) ?? [];
  return paths.length > 0 ? paths : [""];
}

/** A base or an interface gives its mappings to the controllers below it, under their prefixes. */
function controller(owner: Controller): void {
  const isMarked = ownDecorators(owner, /Controller$/).length > 0;
  if (owner.isExtended && (owner.isAbstract || !isMarked)) return;
  if (!isMarked && decoratorsNamed(owner, /^FeignClient$/).length > 0) return;
  const [shared] = decoratorsNamed(owner, /^RequestMapping$/);
  const mapped = owner.methods.flatMap((method) =>
    decoratorsNamed(method, MAPPING).map((mapping) => ({ method, mapping })),
  );
  if (isMarked && mapped.length === 0) noteBases(owner);
  for (const { method, mapping } of mapped) {
    const named = MAPPING.exec(mapping.name)?.[1];
    const verbs = [...(shared?.texts("method") ?? []), ...(named ? [named] : (mapping.texts("method") ?? []))];
    const methods = verbs.length > 0 ? verbs.map(methodNamed) : [ANY];
    for (const prefix of pathsOf(shared))
      for (const path of pathsOf(mapping))
        method.file.route(owner.file.application, methods, slashed(prefix, path), method.handler);
  }
}

export const spring: Framework = {
  name: "Spring",
  languages: ["java", "kotlin"],
  packages: ["spring-boot-starter-web", "spring-boot-starter-webmvc", "spring-boot-starter-webflux", "spring-webmvc"],
  routes: {
    evidence: {
      words: [
        "Controller",
        "RestController",
        "RouterFunction",
        ...["Request", "Get", "Post", "Put", "Patch", "Delete"].map((word) => `${word}Mapping`),
      ],
      text: /@((Request|Get|Post|Put|Patch|Delete)Mapping|(Rest)?Controller)\b|\bRouterFunction</,
    },
    controller,
    file(file) {
      noteUnread(file, /@interface\s|\bannotation class\s/, "the routes of the composed annotation");
      noteUnread(file, /\bRouterFunction</, "the functional routes");
    },
    slashes: "kept",
    parameters: "braces",
  },
};
