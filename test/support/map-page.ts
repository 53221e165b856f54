/** A user's hands and eyes on the map's page. */

export const settled = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });

export async function search(page, text, ...keys) {
  await page.keyboard.press("/");
  await page.evaluate((typed) => document.execCommand("insertText", false, typed), text);
  for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
  await settled(page);
}

export const textsOf = (page, selector) => page.$$eval(selector, (found) => found.map((node) => node.textContent));
export const selection = (page) => textsOf(page, ".selection h2, .selection .location");
export const namesIn = (page, title) => textsOf(page, `section[aria-label="${title}"] .name`);
export const picture = (page) => page.$eval("canvas", (canvas) => canvas.toDataURL());

/** Clicks the switch under the map that reads `text`. */
export async function press(page, text) {
  const controls = await page.$$("footer label, footer button");
  await controls[(await textsOf(page, "footer label, footer button")).indexOf(text)].click();
  await settled(page);
}

export async function drag(page, { x, y }, distance) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + distance, y, { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

/** The texts and circles on the canvas, with their middles and sizes in the window. It has the map draw itself again to see them. */
const drawnOn = (page) =>
  page.$eval("canvas", async (canvas) => {
    const context = canvas.getContext("2d");
    const { left, top } = canvas.getBoundingClientRect();
    const labels = new Map();
    const circles = new Map();
    let traced = {};
    const record = (colour) => traced.r && circles.set(`${traced.x} ${traced.y} ${colour}`, { ...traced, colour });
    const spies = {
      fillText(text, x, y) {
        const [width, height] = [context.measureText(text).width, Number(context.font.match(/(\d+)px/)[1])];
        const colour = context.fillStyle;
        labels.set(`${text} ${x} ${y}`, {
          text,
          x: Math.round(left + x),
          y: Math.round(top + y),
          width,
          height,
          colour,
        });
      },
      beginPath: () => (traced = {}),
      arc: (x, y, r) => (traced = { x: left + x, y: top + y, r }),
      fill: () => record(context.fillStyle),
      stroke: () => record(context.strokeStyle),
    };
    for (const [method, spy] of Object.entries(spies)) {
      context[method] = (...args) => {
        spy(...args);
        CanvasRenderingContext2D.prototype[method].apply(context, args);
      };
    }
    // Hovering redraws the map and leaves the view as it is.
    for (let y = 0; y < canvas.clientHeight; y += 20) {
      canvas.dispatchEvent(new MouseEvent("mousemove", { clientX: left + canvas.clientWidth / 2, clientY: top + y }));
    }
    canvas.dispatchEvent(new MouseEvent("mouseleave"));
    await new Promise(requestAnimationFrame);
    for (const method of Object.keys(spies)) delete context[method];
    return { labels: [...labels.values()], circles: [...circles.values()] };
  });

export const labelsOn = async (page) => (await drawnOn(page)).labels;

export const labelNamed = async (page, name) => (await labelsOn(page)).find(({ text }) => text === name);

/** Clicks the row of the panel's list `title` that has that name. */
export async function open(page, title, name) {
  const rows = await page.$$(`section[aria-label="${title}"] .name`);
  await rows[(await namesIn(page, title)).indexOf(name)].click();
  await settled(page);
}

export async function goBack(page) {
  await page.evaluate(() => new Promise((done) => addEventListener("popstate", done, history.back())));
  await settled(page);
}

/** The circles on screen that are filled or ringed in `colour`. */
export async function circlesIn(page, colour) {
  // A canvas gives its colours back in one spelling.
  const spelt = await page.evaluate(
    (fillStyle) => Object.assign(document.createElement("canvas").getContext("2d"), { fillStyle }).fillStyle,
    colour,
  );
  return (await drawnOn(page)).circles.filter((circle) => circle.colour === spelt);
}
