// Draws the timeline on a canvas, which stays fast with many thousands of events. Times are in
// nanoseconds. Users' names reach the page only through textContent and fillText.
"use strict";
{
  const byId = (id) => document.getElementById(id);
  const { lanes, descriptions } = JSON.parse(byId("events").textContent);
  const canvas = document.querySelector("canvas");
  const tooltip = byId("tooltip");

  function addLine(parent, text, className = "") {
    const line = Object.assign(document.createElement("div"), { textContent: text, className });
    return parent.appendChild(line);
  }

  let first = Infinity;
  let last = -Infinity;
  lanes.forEach((lane, i) => {
    if (lane.device !== lanes[i - 1]?.device) {
      addLine(byId("lanes"), lane.device, "device").title = lane.device;
    }
    lane.label = addLine(byId("lanes"), lane.name);
    for (const [start, duration] of lane.slices) {
      first = Math.min(first, start);
      last = Math.max(last, start + duration);
    }
  });

  const leastSpan = 100;
  const wholeSpan = Math.max(last - first, leastSpan);
  const view = { start: first, span: wholeSpan };
  const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
  const timeAt = (x) => view.start + (x / canvas.clientWidth) * view.span;
  const xOf = (time) => ((time - view.start) / view.span) * canvas.clientWidth;

  // Shows enough digits to tell apart two times that are `step` apart.
  function formatTime(time, step = Math.abs(time) / 100) {
    const units = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]];
    const [size, unit] = units.find(([size]) => Math.abs(time) >= size) ?? [1, "ns"];
    const places = clamp(Math.ceil(Math.log10(size / Math.max(step, 1)) - 1e-9), 0, 9);
    return time === 0 ? "0" : `${(time / size).toFixed(places)} ${unit}`;
  }

  function drawAxis(pen, color) {
    const least = Math.max(1, (view.span * 130) / canvas.clientWidth);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
    const firstTick = Math.ceil(view.start / step);
    for (let i = 0; i <= view.span / step; i++) {
      const time = (firstTick + i) * step;
      const x = Math.round(xOf(time));
      pen.fillStyle = color("rule");
      pen.fillRect(x, 0, 1, canvas.clientHeight);
      pen.fillStyle = color("faint");
      const label = formatTime(time, step);
      if (x + 4 + pen.measureText(label).width < canvas.clientWidth) pen.fillText(label, x + 4, 12);
    }
  }

  function drawLane(pen, color, lane) {
    const top = lane.label.getBoundingClientRect().top - canvas.getBoundingClientRect().top + 3;
    const height = lane.label.offsetHeight - 6;
    const width = canvas.clientWidth;
    const scale = width / view.span;
    const [fill, ink] = [color(lane.kind), color("page")];
    let painted = 0;
    for (const [start, duration, description] of lane.slices) {
      const from = (start - view.start) * scale;
      const to = from + duration * scale;
      const left = clamp(Math.floor(from), 0, width - 1);
      const right = clamp(Math.round(to), left + 1, width);
      if (to < 0 || from > width || right <= painted) continue;
      painted = right;
      const room = right - left;
      pen.fillStyle = fill;
      // A gap tells neighbours apart, where there is room for one.
      pen.fillRect(left, top, room > 3 ? room - 1 : room, height);
      if (room < 30) continue;
      pen.save();
      pen.beginPath();
      pen.rect(left, top, room - 4, height);
      pen.clip();
      pen.fillStyle = ink;
      pen.fillText(descriptions[description][0], left + 4, top + height / 2 + 1);
      pen.restore();
    }
  }

  function draw() {
    if (canvas.clientWidth === 0) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    const style = getComputedStyle(canvas);
    const color = (name) => style.getPropertyValue(`--${name}`);
    drawAxis(pen, color);
    for (const lane of lanes) drawLane(pen, color, lane);
  }

  function show(start, span) {
    view.span = span;
    view.start = clamp(start, first, first + wholeSpan - span);
    const ends = [view.start, view.start + span].map((time) => formatTime(time, span / 100));
    byId("range").textContent = ends.join(" to ");
    tooltip.hidden = true;
    draw();
  }

  // The time at `x` stays where it is.
  function zoom(factor, x = canvas.clientWidth / 2) {
    const span = clamp(view.span / factor, leastSpan, wholeSpan);
    show(timeAt(x) - (x / canvas.clientWidth) * span, span);
  }

  const showAll = () => show(first, wholeSpan);
  const pan = (pixels) => show(timeAt(pixels), view.span);
  const pointerX = (event) => event.clientX - canvas.getBoundingClientRect().left;

  // A slice may be thinner than a pixel, so the nearest within a few pixels counts.
  function sliceUnder(event) {
    const lane = lanes.find(({ label }) => {
      const { top, bottom } = label.getBoundingClientRect();
      return event.clientY >= top && event.clientY < bottom;
    });
    const time = timeAt(pointerX(event));
    let nearest = null;
    let reach = timeAt(4) - view.start;
    for (const slice of lane?.slices ?? []) {
      const distance = Math.max(slice[0] - time, time - slice[0] - slice[1], 0);
      if (distance <= reach) [nearest, reach] = [slice, distance];
    }
    return nearest;
  }

  function showTooltip(event) {
    const slice = sliceUnder(event);
    tooltip.hidden = !slice;
    if (!slice) return;
    const [start, duration, description] = slice;
    tooltip.replaceChildren();
    for (const text of descriptions[description]) addLine(tooltip, text);
    addLine(tooltip, `${formatTime(duration)}, from ${formatTime(start, view.span / 1000)}`);
    const page = document.documentElement;
    const place = (at, size, room) => Math.max(0, at + size + 14 > room ? at - size - 14 : at + 14);
    tooltip.style.left = `${place(event.clientX, tooltip.offsetWidth, page.clientWidth)}px`;
    tooltip.style.top = `${place(event.clientY, tooltip.offsetHeight, page.clientHeight)}px`;
  }

  let dragX = null;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button === 0) dragX = event.clientX;
    showTooltip(event);
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (dragX = null));
  addEventListener("pointermove", (event) => {
    if (dragX !== null) {
      pan(dragX - event.clientX);
      dragX = event.clientX;
    } else if (event.target === canvas) {
      showTooltip(event);
    } else {
      tooltip.hidden = true;
    }
  });
  addEventListener("scroll", () => (tooltip.hidden = true));
  canvas.addEventListener("dblclick", (event) => zoom(4, pointerX(event)));
  canvas.addEventListener("wheel", (event) => {
    // A plain turn of the wheel is left to scroll the page.
    if (event.ctrlKey || event.metaKey) {
      zoom(2 ** clamp(-event.deltaY / 50, -1, 1), pointerX(event));
    } else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      pan(event.deltaX);
    } else {
      return;
    }
    event.preventDefault();
  }, { passive: false });

  const keys = {
    "+": () => zoom(2),
    "=": () => zoom(2),
    "-": () => zoom(1 / 2),
    0: showAll,
    ArrowLeft: () => pan(-100),
    ArrowRight: () => pan(100),
  };
  canvas.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    keys[event.key]();
    event.preventDefault();
  });
  byId("zoom-in").addEventListener("click", keys["+"]);
  byId("zoom-out").addEventListener("click", keys["-"]);
  byId("show-all").addEventListener("click", showAll);

  new ResizeObserver(draw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  showAll();
}
