import type { PageData } from "./data.ts";

export const pageData: PageData = JSON.parse(document.querySelector("#data")?.textContent ?? "");
