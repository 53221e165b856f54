/** What ties a declaration to its file, or keeps it out of another, as far as the two files show. */
import { offsetsOfWord } from "../../../base/words.ts";
import type { Statement } from "../../../languages/api/module-syntax.ts";
import { sharesLine } from "../lines.ts";
import { actsOutside } from "./initialisers.ts";
import type { ModuleEditor } from "./module-editor.ts";
import type { MoveParts } from "./parts.ts";
import { refuse } from "./refuse.ts";

export function checkObstacles({ name, source, destination, syntax }: MoveParts, moved: Statement[]): void {
  const { file, outline } = source;
  for (const each of [source, destination]) {
    const { obstacle } = each.outline;
    if (obstacle) throw refuse(`${each.file.path} ${obstacle}. Move ${name} with ordinary edits.`);
  }
  const staying = outline.statements.filter((statement) => !moved.includes(statement));
  const uses = (used: string) => used !== name && moved.some((each) => each.uses.has(used));
  const isAlone = (each: Statement) =>
    each.declares.length === 1 && !sharesLine(file, each, "before") && !sharesLine(file, each, "after");
  const isShared = (each: Statement) =>
    [...each.assigns].some((used) => used !== name && source.declarationsOf(used).length > 0);
  const copied = syntax.importsAreCopies && staying.flatMap(({ assigns }) => [...assigns]).find(uses);
  const firstAction = staying.find((each) => !each.isEntry && actsOutside(outline, each));
  const late = outline.imports.find(
    ({ start, items, isNested }) =>
      syntax.importsAreCopies &&
      !isNested &&
      start > (firstAction?.start ?? start) &&
      items.some(({ local }) => uses(local)),
  );
  const between = staying.find(
    ({ start, atLoad }) =>
      atLoad.reads.has(name) && start > (moved[0]?.start ?? 0) && start < (moved.at(-1)?.start ?? 0),
  );
  const pins = [
    (name === "default" || moved.some(({ isDefaultExport }) => isDefaultExport)) && "is the default export",
    moved.length === 0 && "is not declared by a top-level statement",
    ...moved.map(({ pin }) => pin),
    !moved.every(isAlone) && "shares its statement or line with other code",
    source.importsOf(name).length > 0 && "is also imported there",
    (between || staying.some(({ assigns }) => assigns.has(name))) && "is assigned by other code there",
    moved.some(isShared) && "assigns a variable of its file",
    copied && `uses "${copied}", which other code there assigns, and an import would only copy it`,
    late && `needs an import of ${late.specifier}, which stands after code that may prepare for it`,
    outline.imports.some(({ isWildcard, isReexport }) => isWildcard && !isReexport) &&
      "may use names from a wildcard import",
  ];
  const pin = pins.find(Boolean);
  if (pin)
    throw refuse(`${name} cannot leave ${file.path}: it ${pin}. Change that first, or move it with ordinary edits.`);
}

/** A test must keep the fixtures that it has, and gain none. */
export function checkFixtures({ name, source, destination, placeOf }: MoveParts, moved: Statement[]): void {
  const code = moved.map(({ start, end }) => source.file.text.slice(start, end)).join("\n");
  for (const { file, outline } of [source, destination]) {
    const fixture = outline.statements.find(
      ({ fixture, declares }) =>
        fixture === "always" || (fixture && declares.some((each) => offsetsOfWord(code, each).length > 0)),
    );
    if (fixture)
      throw refuse(
        `The set-up at ${placeOf(file.path, fixture.start)} holds only in its file. Move ${name} with ordinary edits.`,
      );
  }
}

/** A file's directives decide what its code means. A new file takes them over, and any other must have the same. */
export function matchDirectives({ name, source, destination }: MoveParts): void {
  const own = source.outline.directives;
  const { directives, statements, imports } = destination.outline;
  const missing = own.filter(({ key }) => !directives.some((other) => other.key === key));
  const extra = directives.filter(({ key }) => !own.some((other) => other.key === key));
  const isEmpty = statements.length + imports.length === 0;
  const [differing] = isEmpty ? extra : [...missing, ...extra];
  if (differing) {
    throw refuse(
      `Only one of ${source.file.path} and ${destination.file.path} has ${differing.key}, so ${name} would mean something else. Give a new dest_file, or one that has the same directives.`,
    );
  }
  for (const { start, end } of missing) destination.addDirective(source.file.text.slice(start, end));
}

/** An import that changes how its file is compiled goes along, unless that would change what other code means. */
export function matchDirectiveImports({ name, source, destination }: MoveParts, moved: Statement[]): void {
  const onlyIn = (one: ModuleEditor, other: ModuleEditor) =>
    one.outline.imports
      .map(({ specifier, items, isDirective }) => ({
        specifier,
        items: items.filter(({ local }) => isDirective && other.importsOf(local).length === 0),
      }))
      .filter(({ items }) => items.length > 0);
  const isRead = ({ directivesMatter }: Statement) => directivesMatter === "to libraries";
  const missing = moved.some(({ directivesMatter }) => directivesMatter) ? onlyIn(source, destination) : [];
  const [differing] = [
    ...(destination.outline.statements.some(isRead) ? missing : []),
    ...(moved.some(isRead) ? onlyIn(destination, source) : []),
  ];
  if (differing) {
    throw refuse(
      `Only one of ${source.file.path} and ${destination.file.path} imports ${differing.items[0]?.local} from ${differing.specifier}, which changes what libraries read. Add it to the other before you move ${name}.`,
    );
  }
  for (const statement of missing) destination.addDirective(statement);
}
