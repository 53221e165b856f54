import type { Descriptor } from "../api/descriptor.ts";

const load = async () => (await import("./index.ts")).language;

/** The templates of Django, Flask, Thymeleaf and Angular. HTML elsewhere is mostly generated, and is not read. */
export const html: Descriptor = {
  name: "html",
  tier: "outline",
  extensions: [],
  paths: /(^|\/)(templates?|jinja2|views|src\/(app|lib))\/.*\.html?$|\.component\.html$/,
  load,
};

export const jinja: Descriptor = { name: "jinja", tier: "outline", extensions: [".jinja", ".jinja2", ".j2"], load };
