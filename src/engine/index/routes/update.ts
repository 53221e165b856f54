/** Brings a reading of routes up to date, and reads again only those parts whose inputs have changed. */
import { cached } from "../../base/cached.ts";
import { digest } from "../../base/digest.ts";
import type { WebFramework } from "../../frameworks/api/framework.ts";
import { WEB_FRAMEWORKS } from "../../frameworks/registry.ts";
import type { ReadCode, Routing } from "../../languages/api/routing/routing.ts";
import { groupOf, languageNamed } from "../../languages/registry.ts";
import type { Project } from "../../model/project.ts";
import { Bindings } from "./bindings.ts";
import { Evidence } from "./evidence.ts";
import { Gaps } from "./gaps.ts";
import { type Answerers, allHold, filesHold, Inputs } from "./inputs.ts";
import type { Part, Reading } from "./stored.ts";

/** What to read for one part. */
interface Job {
  key: string;
  group: string;
  evidence: Map<WebFramework, string[]>;
  /** The files whose code is run. */
  seeds: string[];
}

const MAX_ROUNDS = 3;
const readers = new Map<string, Promise<ReadCode>>();

export async function readRoutes(project: Project, before: Reading | undefined): Promise<Reading> {
  const hashes = [...project.files.keys()].map((path): [string, string] => [path, project.hashOf(path)]);
  const earlier = new Map(before?.hashes);
  const changed = new Set(earlier.keys().filter((path) => !project.files.has(path)));
  for (const [path, hash] of hashes) if (earlier.get(path) !== hash) changed.add(path);
  const languages = [...new Set(project.files.values().map(({ language }) => language))].sort();
  const gaps = new Gaps();
  const evidence = new Evidence(project, before?.found ?? {}, changed, gaps);
  const frameworks = WEB_FRAMEWORKS.filter((framework) => framework.languages.some((name) => languages.includes(name)));
  const groups: Reading["groups"] = {};
  const parts: Reading["parts"] = {};

  for (const [group, jobs] of Map.groupBy(jobsOf(frameworks, evidence), (job) => job.group)) {
    const { paths, manifests } = filesOf(project, group);
    groups[group] = digest([...paths, ...manifests].map((path) => path + project.hashOf(path)).join());
    const readable = languages.filter((name) => groupOf(name) === group && languageNamed(name).routing);
    let answerers: Answerers | undefined;
    for (const job of jobs) {
      const seeds = digest(JSON.stringify([job.seeds, [...job.evidence].map(([{ name }, found]) => [name, found])]));
      let part = before?.parts[job.key];
      if (part && (part.seeds !== seeds || !filesHold(part.answers, project))) part = undefined;
      if (!part || groups[group] !== before?.groups[group]) {
        answerers ??= await answerersOf(project, group, readable);
        if (!part || !allHold(part.answers, answerers)) part = { seeds, ...(await readPart(job, answerers, readable)) };
      }
      parts[job.key] = part;
    }
  }
  return { generation: project.generation, hashes, groups, found: evidence.found, parts, notes: gaps.notes() };
}

function filesOf(project: Project, group: string) {
  const lookups = project.lookupsOf(group);
  return { paths: lookups.paths, manifests: lookups.manifests() };
}

/** Routers cross files and frameworks, so a link group is one job. A file that is a route by its place is another. */
function jobsOf(frameworks: WebFramework[], evidence: Evidence): Job[] {
  const jobs = new Map<string, Job>();
  for (const framework of frameworks) {
    const group = groupOf(framework.languages[0] as string);
    const jobAt = (key: string) => cached(jobs, key, () => ({ key, group, evidence: new Map(), seeds: [] }));
    const found = evidence.of(framework);
    if ("path" in framework.routes.evidence) {
      for (const path of found) jobAt(`${group} ${path}`).evidence.set(framework, [path]);
    } else if (found.length > 0) {
      const job = jobAt(group);
      job.evidence.set(framework, found);
      job.seeds = [...new Set([...job.seeds, ...found, ...evidence.declaring(framework)])].sort();
    }
  }
  return [...jobs.values()];
}

const routingOf = async (language: string | undefined): Promise<Routing | undefined> =>
  language === undefined ? undefined : languageNamed(language).routing?.();

async function answerersOf(project: Project, group: string, [language]: string[]): Promise<Answerers> {
  const bindings = new Bindings(project, await project.graph("code"));
  return { project, bindings, finder: (await routingOf(language))?.moduleFinder?.(project.lookupsOf(group)) };
}

async function readPart(job: Job, answerers: Answerers, languages: string[]): Promise<Omit<Part, "seeds">> {
  const { RouteReader } = await import("./reader.ts");
  const byLanguage = new Map<string | undefined, ReadCode>();
  for (const name of languages)
    byLanguage.set(name, await cached(readers, name, async () => ((await routingOf(name)) as Routing).loadReader()));
  const inputs = new Inputs(answerers);
  const routing = (await routingOf(languages[0])) ?? {};
  const readerOf = (path: string) =>
    inputs.has(path) ? byLanguage.get(answerers.project.files.get(path)?.language) : undefined;
  const constructorNames = languages.flatMap((name) => languageNamed(name).constructorNames ?? []);
  const seeds = new Set(job.seeds);
  // A file that mounts routers through the project's own function shows no sign of the framework.
  for (let round = 1; ; round++) {
    const reader = new RouteReader(
      { inputs, gaps: new Gaps(), routing, readerOf, constructorNames, seeds },
      job.evidence,
    );
    const table = reader.read();
    const unread = reader.mountingFiles.filter((path) => !seeds.has(path));
    if (unread.length === 0 || round === MAX_ROUNDS) return { ...table, answers: inputs.answers };
    for (const path of unread) seeds.add(path);
  }
}
