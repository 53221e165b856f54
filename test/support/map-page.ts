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

/** The texts on the canvas, with their middles and sizes in the window. It has the map draw itself again to see them. */
export const labelsOn = (page) =>
  page.$eval("canvas", async (canvas) => {
    const context = canvas.getContext("2d");
    const { left, top } = canvas.getBoundingClientRect();
    const labels = new Map();
    context.fillText = (text, x, y) => {
      const [width, height] = [context.measureText(text).width, Number(context.font.match(/(\d+)px/)[1])];
      labels.set(`${text} ${x} ${y}`, { text, x: Math.round(left + x), y: Math.round(top + y), width, height });
      CanvasRenderingContext2D.prototype.fillText.call(context, text, x, y);
    };
    // Hovering redraws the map and leaves the view as it is.
    for (let y = 0; y < canvas.clientHeight; y += 20) {
      canvas.dispatchEvent(new MouseEvent("mousemove", { clientX: left + canvas.clientWidth / 2, clientY: top + y }));
    }
    canvas.dispatchEvent(new MouseEvent("mouseleave"));
    await new Promise(requestAnimationFrame);
    delete context.fillText;
    return [...labels.values()];
  });

export const labelNamed = async (page, name) => (await labelsOn(page)).find(({ text }) => text === name);
