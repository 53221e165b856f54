/** Keeps what the graph shows no use of, if live code writes its name in a way that could mean it. */
import { nameOf } from "../../base/folders.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { type FileUnits, isBoundByResolver, isTopLevel, type Liveness, type Unit } from "./liveness.ts";
import { stemOf } from "./loaded-by-strings.ts";
import { FORM, hashOfName, type Mention, WHOLE_STRING } from "./mentions.ts";

/** What a path to the symbol may have right before its name. */
export const qualifiersOf = ({ file, owner, forwardedBy = [] }: Unit): string[] => [
  stemOf(file.path),
  nameOf(file.folder),
  owner?.symbol.name ?? "",
  ...forwardedBy.map(({ path }) => stemOf(path)),
];

const isMember = (unit: Unit): boolean =>
  !isBoundByResolver(unit) && (!isTopLevel(unit) || unit.symbol.kind === "method");

const IN_CODE = 1;
const IN_STRINGS = 2;
const FILTER_MASK = 2 ** 18 - 1;

/** `isUnresolved` tells the files whose edges cannot be trusted. */
export function keepMentioned(liveness: Liveness, doubtful: Unit[], isUnresolved: (file: FileUnits) => boolean): void {
  const byName = Map.groupBy(doubtful, ({ symbol }) => hashOfName(symbol.name));
  const extended = new Set(
    liveness.files.flatMap(({ edges }) => edges.flatMap((edge) => (edge.relation === "inherits" ? edge.target : []))),
  );

  /** The resolver bound this very mention to another symbol, which no subtype of `unit`'s type can stand in for. */
  const meansAnother = (unit: Unit, user: Unit, { place }: Mention) =>
    !extended.has(unit.owner?.symbol.id ?? "") &&
    user.edges.some(({ target, certain, lines }) => {
      const other = certain && lines.includes(place) ? liveness.units.get(target) : undefined;
      return other?.symbol.name === unit.symbol.name && other !== unit && !other.rule.kept;
    });

  function mayMean(unit: Unit, user: Unit, mention: Mention): boolean {
    const { form, place } = mention;
    const { file, rule, symbol } = unit;
    const isOwnFile = user.file === file;
    if (form === FORM.string) {
      if (isOwnFile && place === WHOLE_STRING) return true;
      if (isBoundByResolver(unit))
        return qualifiersOf(unit).some((name) => hashOfName(name.slice(name.lastIndexOf("-") + 1)) === place);
      if (isTopLevel(unit) && !symbol.exported && !isOwnFile && symbol.kind !== "class") return false;
    }
    if (!isOwnFile && (rule.visibleIn === "file" || (rule.visibleIn && user.file.folder !== file.folder))) return false;
    if (form === FORM.string || isUnresolved(user.file)) return true;
    if (user.file.analysis !== file.analysis) return false;
    if (!isMember(unit)) {
      if (!file.analysis?.deadCode?.hasMacros || form === FORM.member) return false;
      if (form === FORM.bare && !isOwnFile && user.file.forwardedWhole.length === 0) return false;
    }
    return !meansAnother(unit, user, mention);
  }

  const follow = (user: Unit, mention: Mention) =>
    liveness.whenAlive(user, () => {
      const left = byName.get(mention.name)?.filter((unit) => {
        if (!mayMean(unit, user, mention)) return true;
        unit.isUsedElsewhere ||= unit.file !== user.file;
        liveness.keepWithOwner(unit);
        return !unit.isUsedElsewhere && isTopLevel(unit);
      });
      if (left) byName.set(mention.name, left);
    });

  // Where a name can count, by the low bits of its hash. This turns most mentions away.
  const filter = new Uint8Array(FILTER_MASK + 1);
  for (const [name, units] of byName) {
    const countsInCode = units.some((unit) => isMember(unit) || unit.file.analysis?.deadCode?.hasMacros);
    filter[name & FILTER_MASK] = (filter[name & FILTER_MASK] as number) | IN_STRINGS | (countsInCode ? IN_CODE : 0);
  }
  for (const file of liveness.files) {
    const { units } = file;
    const { mentions } = file.facts;
    const inCode = isUnresolved(file) ? IN_STRINGS : IN_CODE;
    for (let at = 0; at < mentions.length; at += 4) {
      const wanted = mentions[at + 2] === FORM.string ? IN_STRINGS : inCode;
      if (!((filter[(mentions[at + 1] as number) & FILTER_MASK] as number) & wanted)) continue;
      const mention = {
        name: mentions[at + 1] as number,
        form: mentions[at + 2] as number,
        place: mentions[at + 3] as number,
      };
      follow(units[(mentions[at] as number) + 1] as Unit, mention);
    }
  }
  liveness.spread();
}

/** Overloads, the branches of a conditional definition and the variants for each platform live together. */
export function tieVariants(liveness: Liveness, judged: FileUnits[]): void {
  const variantOf = ({ analysis, path }: FileUnits) =>
    `${analysis?.titleOf("")} ${analysis?.deadCode?.variantOf?.(path) ?? path}`;
  for (const files of Map.groupBy(judged, variantOf).values()) {
    const units = files.flatMap((file) => file.units);
    for (const namesakes of Map.groupBy(units, ({ owner, symbol }) => (owner ? symbol.name : "")).values()) {
      if (namesakes.length === 1) continue;
      for (const variants of Map.groupBy(namesakes, ({ owner, symbol }) =>
        owner ? qualifiedName(symbol) : "",
      ).values()) {
        // Each keeps the next, in a ring.
        for (const [at, unit] of variants.entries()) {
          const next = variants[(at + 1) % variants.length] as Unit;
          if (next !== unit) liveness.whenAlive(unit, () => liveness.use(next));
        }
      }
    }
  }
}
