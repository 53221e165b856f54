/** An rpc is declared in a proto file, and has a namesake in each generated stub, each server and each call of a client. */
import { spellingKey } from "../../base/words.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import { factOf, type NameFact } from "../../model/names.ts";
import type { Project } from "../../model/project.ts";
import type { Joining } from "./kinds.ts";
import { type Match, nearest } from "./match.ts";

const partsOf = ({ name }: NameFact) => ({
  service: spellingKey(name.split(".")[0] ?? ""),
  rpc: name.replace(/.*\./, ""),
});

/** The methods that serve an rpc: those of its name that take its request, or whose class derives from its service. */
function serversOf(definition: NameFact, project: Project, generated: Set<string>): CodeSymbol[] {
  const { service, rpc } = partsOf(definition);
  const request = /\(\s*(?:stream\s+)?(?:[\w.]*\.)?(\w+)/.exec(project.symbol(definition.symbol)?.signature ?? "")?.[1];
  const takesRequest = new RegExp(String.raw`\(.*\b${request}\b`);
  const spellings = [
    rpc,
    rpc.charAt(0).toLowerCase() + rpc.slice(1),
    rpc.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase(),
  ];
  return [...new Set(spellings)]
    .flatMap((name) => project.symbolsNamed(name))
    .filter((symbol) => symbol.kind === "method" && !generated.has(symbol.file))
    .filter(({ signature, parent = "" }) => {
      const owner = project.symbol(parent);
      const bases = owner?.signature.slice(owner.signature.indexOf(owner.name) + owner.name.length) ?? "";
      return owner?.kind !== "interface" && (takesRequest.test(signature) || spellingKey(bases).includes(service));
    });
}

const generatedFiles = ({ definitionsOf }: Joining) => new Set(definitionsOf("generated").map(({ file }) => file));

/** A client's call leads to the rpc and to what serves it. Its qualifier has the services that its file names. */
export function matchRpcs(definitions: readonly NameFact[], joining: Joining): Match {
  const generated = generatedFiles(joining);
  const servers = new Map(definitions.map((one) => [one, serversOf(one, joining.project, generated)]));
  const byRpc = Map.groupBy(definitions, (one) => spellingKey(partsOf(one).rpc));
  return (use) => {
    const named = byRpc.get(spellingKey(use.name)) ?? [];
    const own = named.filter((one) => spellingKey(use.qualifier ?? "").includes(partsOf(one).service));
    // Any client may have a `get`.
    const meant = own.length > 0 ? nearest(use, own) : named.filter((one) => /.[A-Z]/.test(partsOf(one).rpc));
    const certain = own.length > 0 && meant.length === 1;
    return meant.flatMap((definition) => {
      const others = (servers.get(definition) ?? []).filter(({ id }) => id !== use.symbol);
      return [
        { definition, certain },
        ...others.map((server) => ({ definition: factOf("rpc", server), certain: certain && others.length === 1 })),
      ];
    });
  };
}

/** From each generated declaration and each server's method to its source. A use is named by that source's id. */
export function usesOfSources(joining: Joining): NameFact[] {
  const { project, definitionsOf } = joining;
  const useOf = (symbol: CodeSymbol, source: string) => ({
    ...factOf("generated", symbol),
    name: source,
    isOptional: true,
  });
  const { sources = [], stubs = [] } = Object.groupBy(definitionsOf("generated"), ({ qualifier }) =>
    qualifier ? "sources" : "stubs",
  );
  const sourcesNamed = Map.groupBy(sources, ({ name }) => spellingKey(name));
  const inStubs = stubs.flatMap((stub) => {
    const [source, ...others] = nearest(stub, sourcesNamed.get(spellingKey(stub.name)) ?? []);
    if (!source || others.length > 0) return [];
    const declared = new Map(project.symbolsIn(source.file).map((symbol) => [keyOf(symbol), symbol.id]));
    return project.symbolsIn(stub.file).flatMap((symbol) => {
      const id =
        declared.get(keyOf(symbol)) ?? (isCallable(symbol) && declared.get(keyOf(symbol).replace(".get", ".")));
      return id ? useOf(symbol, id) : [];
    });
  });
  const generated = generatedFiles(joining);
  const inServers = definitionsOf("rpc").flatMap((rpc) =>
    serversOf(rpc, project, generated).map((server) => useOf(server, rpc.symbol)),
  );
  return [...inStubs, ...inServers];
}

/** `gaugeservice.resetgauge` for `GaugeServiceClient.ResetGauge`, and `gauge.depthmm` for `Gauge.depth_mm`. */
function keyOf({ id, file, kind }: CodeSymbol): string {
  const names = id
    .slice(file.length + 1)
    .replace(/[~(].*/, "")
    .split(".");
  const member = kind === "method" || kind === "field" ? `.${spellingKey(names.pop() ?? "")}` : "";
  return spellingKey(names.join("")).replace(/(?<=service)(client|server|stub|servicer|handler)$/, "") + member;
}

/** A source's id is all that such a use needs. */
export const matchSources: Match = (use) => [{ definition: { ...use, symbol: use.name }, certain: true }];
