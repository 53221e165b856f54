/** Compares the map's lists with the tools' answers. */

/** The rows of one list of the panel, unfolded: each one's id, name, note and location. */
export const rowsIn = (page, title) =>
  page.$$eval(`section[aria-label="${title}"]`, (sections) =>
    sections.flatMap((section) => {
      for (const more of section.querySelectorAll(".more")) while (!more.hidden) more.click();
      return [...section.querySelectorAll(".row")].map((row) => ({
        id: row.dataset.id,
        name: row.querySelector(".name").textContent,
        note: row.querySelector(".note").textContent,
        where: row.querySelector(".where")?.textContent,
      }));
    }),
  );

/** Selects a node by the page's address. */
export const goToNode = (page, id) =>
  page.evaluate((node) => {
    history.replaceState(null, "", `#${new URLSearchParams({ node })}`);
    dispatchEvent(new PopStateEvent("popstate"));
  }, id);

/** Five lists as the page shows them: each row's id, with its first line or its depth. */
export async function pageLists(page, id) {
  await goToNode(page, id);
  const list = async (title, detail) => (await rowsIn(page, title)).map((row) => `${row.id} ${detail(row)}`).sort();
  const callerLine = ({ where }) => where.match(/:(\d+)[\d, +]*$/)[1];
  const lists = async (titles) => (await Promise.all(titles.map((title) => list(title, callerLine)))).flat().sort();
  const firstNumber = ({ note }) => note.match(/\d+/)[0];
  return {
    callers: await lists(["Callers", "Users", "Clients", "Tests"]),
    possibleCallers: await lists(["Possible callers", "Possible users"]),
    callees: await list("Callees", firstNumber),
    possibleCallees: await list("Possible callees", firstNumber),
    impact: await list("Impact", firstNumber),
  };
}

/** The same lists from the tools. `call(tool, args)` resolves to a tool's data. */
export async function toolLists(call, node_id) {
  async function allPages(tool, continued) {
    const pages = [await call(tool, { node_id })];
    while (pages.at(-1).next_cursor) pages.push(await call(tool, { node_id, ...continued(pages.at(-1).next_cursor) }));
    return pages;
  }
  const inMeta = (cursor) => ({ meta: { cursor } });
  const [callers, callees] = [await allPages("callers", inMeta), await allPages("callees", inMeta)];
  const impact = await allPages("impact", (cursor) => ({ cursor }));
  const calls = (pages, field) =>
    pages.flatMap((data) => data[field].map(({ symbol, sites }) => `${symbol.id} ${sites[0].line}`)).sort();
  return {
    callers: calls(callers, "items"),
    possibleCallers: calls(callers, "possible"),
    callees: calls(callees, "items"),
    possibleCallees: calls(callees, "possible"),
    impact: impact.flatMap(({ nodes }) => nodes.map(({ id, depth }) => `${id} ${depth}`)).sort(),
  };
}
