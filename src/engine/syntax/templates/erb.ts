// <p><%= link_to hive.name, hive %></p>     <% if full? -%>     <%# a comment %>
import { addText, type Embedded, endAt } from "./embedded.ts";

export function scanErb(text: string): Embedded {
  const found: Embedded = { pieces: [], comments: [], texts: [] };
  const opening = /<%(?!%)(#|==?|-)?/g;
  let done = 0;
  for (let tag = opening.exec(text); tag; tag = opening.exec(text)) {
    addText(found.texts, text, done, tag.index);
    const start = opening.lastIndex;
    const end = endAt(text, "%>", start);
    done = Math.min(end + "%>".length, text.length);
    opening.lastIndex = done;
    if (tag[1] === "#") found.comments.push({ start: tag.index, end: done });
    else found.pieces.push({ start, end: end > start && text[end - 1] === "-" ? end - 1 : end, after: "\n" });
  }
  addText(found.texts, text, done, text.length);
  return found;
}
