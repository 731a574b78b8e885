// Reads, hovers, zooms and drags as a user would, then replaces the page with a record of that.
addEventListener("load", () => {
  const seen = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const texts = (nodes) => [...nodes].map((node) => node.textContent).join(" | ");

  seen.push(`title: ${document.title}`);
  const { color, backgroundColor } = getComputedStyle(document.body);
  seen.push(`colors: ${color} on ${backgroundColor}`);
  for (const node of all("h2, body > p, tr")) {
    seen.push(`${node.localName}: ${texts(node.cells ?? [node])}`);
  }

  const canvas = one("canvas");
  if (canvas) {
    const box = canvas.getBoundingClientRect();
    const send = (type, x, y) => canvas.dispatchEvent(
      new PointerEvent(type, { clientX: box.left + x, clientY: y, bubbles: true }));

    // Points at the first thing painted in each lane in a colour that is not the grid's.
    for (const label of all("#lanes div").slice(1)) {
      const y = label.getBoundingClientRect().top + 4;
      const row = canvas.getContext("2d").getImageData(0, y - box.top, canvas.width, 1).data;
      const isSlice = (x) => row[4 * x + 3] > 0 && Math.abs(row[4 * x] - row[4 * x + 2]) > 21;
      const x = [...Array(canvas.width).keys()].find(isSlice);
      if (x !== undefined) send("pointermove", x + 1, y);
      const tooltip = x === undefined || one("#tooltip").hidden ? [] : one("#tooltip").children;
      seen.push(`lane: ${texts([label, ...tooltip])}`);
    }

    const step = (name, action) => {
      action();
      seen.push(`${name}: ${one("#range").textContent}`);
    };
    step("at first", () => {});
    step("zoomed", () => one("#zoom-in").click());
    step("dragged", () => {
      send("pointerdown", 0, box.top);
      send("pointermove", box.width, box.top);
      send("pointerup", box.width, box.top);
    });
    step("scrolled", () => canvas.dispatchEvent(
      new WheelEvent("wheel", { clientX: box.left, deltaY: -100, ctrlKey: true })));
    step("reset", () => canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "0" })));
  }

  seen.push(`foreign elements: ${all("b, i, u, img, [src], [href]").length}`);
  seen.push(`errors: ${errors.join("; ") || "none"}`);
  document.documentElement.textContent = `\n${seen.join("\n")}\n`;
});
