import { basename, extname } from "node:path";
import { cached } from "../base/cached.ts";
import type { Descriptor } from "./api/descriptor.ts";
import type { Language } from "./api/language.ts";
import { bash } from "./bash/descriptor.ts";
import { cpp } from "./cpp/descriptor.ts";
import { csharp } from "./csharp/descriptor.ts";
import { dart } from "./dart/descriptor.ts";
import { DATA_LANGUAGES } from "./data/descriptors.ts";
import { elixir } from "./elixir/descriptor.ts";
import { go } from "./go/descriptor.ts";
import { html, jinja } from "./html/descriptors.ts";
import { java } from "./java/descriptor.ts";
import { json } from "./json/descriptor.ts";
import { kotlin } from "./kotlin/descriptor.ts";
import { lua } from "./lua/descriptor.ts";
import { mybatis } from "./mybatis/descriptor.ts";
import { notebook } from "./notebook/descriptor.ts";
import { OUTLINE_LANGUAGES } from "./outline/descriptors.ts";
import { blade, php } from "./php/descriptor.ts";
import { python } from "./python/descriptor.ts";
import { erb, ruby } from "./ruby/descriptor.ts";
import { rust } from "./rust/descriptor.ts";
import { scala } from "./scala/descriptor.ts";
import { swift } from "./swift/descriptor.ts";
import { astro, svelte, vue } from "./typescript/components/descriptors.ts";
import { typescript } from "./typescript/descriptor.ts";

export const LANGUAGES: Descriptor[] = [
  // Alphabetical, one to a line.
  astro,
  bash,
  blade,
  cpp,
  csharp,
  dart,
  elixir,
  erb,
  go,
  html,
  java,
  jinja,
  json,
  kotlin,
  lua,
  mybatis,
  notebook,
  php,
  python,
  ruby,
  rust,
  scala,
  svelte,
  swift,
  typescript,
  vue,
  ...OUTLINE_LANGUAGES,
  ...DATA_LANGUAGES,
];

const BY_NAME = new Map(LANGUAGES.map((language) => [language.name, language]));
const BY_EXTENSION = new Map(LANGUAGES.flatMap((language) => language.extensions.map((ending) => [ending, language])));
const KNOWN_BY_NAME = LANGUAGES.filter((language) => language.fileNames ?? language.paths);
const WITH_MANIFESTS = LANGUAGES.filter((language) => language.manifests);
/** Walks ask about the same paths again and again. */
const byPath = new Map<string, Descriptor | undefined>();
const MAX_KNOWN_PATHS = 200_000;
/** `#!/bin/sh -e`, or `#!/usr/bin/env -S python3 -u`. */
const SHEBANG = /^#!\s*(?:\S*\/)?(?:env\s+(?:-\S+\s+|\w+=\S*\s+)*)?(\S+)/;

export const languageNamed = (name: string): Descriptor => BY_NAME.get(name) as Descriptor;

/** `text` is the file's beginning. Without it, a script that has no extension is not known. */
export function languageOf(path: string, text = ""): Descriptor | undefined {
  if (byPath.size > MAX_KNOWN_PATHS) byPath.clear();
  const known = cached(byPath, path, () => {
    const name = basename(path);
    const named = KNOWN_BY_NAME.find(({ fileNames, paths }) => fileNames?.test(name) ?? paths?.test(path));
    return named ?? BY_EXTENSION.get(extname(path).toLowerCase());
  });
  const program = !known && text && extname(path) === "" && SHEBANG.exec(text)?.[1];
  return program ? LANGUAGES.find(({ interpreters }) => interpreters?.test(program)) : known;
}

/** The name of the language whose linker links files of `language`. */
export const groupOf = (language: string): string => languageNamed(language).linksWith ?? language;

/** The link groups for which this file is a manifest. */
export function groupsSteeredBy(path: string): string[] {
  const name = basename(path);
  return WITH_MANIFESTS.filter(({ manifests }) => manifests?.test(name)).map((language) => groupOf(language.name));
}

const loaded = new Map<Descriptor, Promise<Language>>();

/** Loads a language once per process. */
export function loadLanguage(descriptor: Descriptor): Promise<Language> {
  const language = loaded.get(descriptor) ?? descriptor.load();
  loaded.set(descriptor, language);
  return language;
}
