// Draws a Board (see board.py) and follows the pointer. The server hears of a move when it ends.
const STEP = 0.5;
const KEYS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, PageUp: 10, PageDown: -10 };
const TYPING_PAUSE = 250;
const LONGEST_WAIT = 4000;

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.textContent = text;
  return parent.appendChild(set(element, attributes));
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function ticks([low, high], step) {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

class Board {
  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "board";
    this.svg = add(this.root, "svg", { role: "group" });
    // The grips outlive each redraw, so that the focus and a drag under way are never lost.
    this.drawing = add(this.svg, "g", { "aria-hidden": true });
    this.grips = [];
    new ResizeObserver(() => this.draw()).observe(this.root);
  }

  receive(data, send) {
    Object.assign(this, { data, send });
    if (!this.grips.length) this.grips = data.grips.map((_, number) => this.addGrip(number));
    // An answer to an earlier move must not pull back what the reader has moved since.
    if (!this.ahead || String(this.moves) === String(data.moves)) this.catchUp();
    else this.draw();
  }

  catchUp() {
    if (!this.held) {
      clearTimeout(this.timer);
      Object.assign(this, { moves: [...this.data.moves], ahead: false });
    }
    this.draw();
  }

  report(delay) {
    clearTimeout(this.timer);
    if (!this.ahead) return;
    this.timer = setTimeout(() => {
      this.send("moves", [...this.moves]);
      this.timer = setTimeout(() => this.catchUp(), LONGEST_WAIT);
    }, delay);
  }

  addGrip(number) {
    const grip = add(this.svg, "g", { class: "grip", role: "slider", tabindex: 0 });
    set(grip, { "aria-orientation": "vertical" });
    for (const part of ["halo", "knob"]) add(grip, "circle", { class: part });
    add(grip, "path", { d: "M-4-2l4-5 4 5zM-4 2l4 5 4-5z", fill: "#fff" });
    const pointed = (event) => this.scale.value(event.clientY - this.svg.getBoundingClientRect().top);
    grip.onpointerdown = (event) => {
      clearTimeout(this.timer);
      grip.setPointerCapture(event.pointerId);
      this.held = { number, offset: this.height(number) - pointed(event) };
      this.draw();
    };
    grip.onpointermove = (event) => {
      if (this.held?.number !== number) return;
      this.shift(number, pointed(event) + this.held.offset - this.height(number));
    };
    grip.onlostpointercapture = () => {
      this.held = null;
      this.report(0);
      this.draw();
    };
    // Browsers ignore touch-action inside an SVG, and would scroll the page instead.
    grip.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    grip.onkeydown = (event) => {
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      this.shift(number, KEYS[event.key] * (event.shiftKey ? 5 : 1));
      this.report(TYPING_PAUSE);
    };
    return grip;
  }

  unsent(move) {
    return this.moves[move] - this.data.moves[move];
  }

  height(number) {
    const { y, moves } = this.data.grips[number];
    return y + moves.reduce((sum, move) => sum + this.unsent(move), 0) / moves.length;
  }

  shift(number, wanted) {
    const { grips, y_range: [low, high] } = this.data;
    const { moves } = grips[number];
    const carried = grips.flatMap((grip, other) =>
      grip.moves.every((move) => moves.includes(move)) ? [this.height(other)] : []);
    const allowed = Math.min(Math.max(wanted, low - Math.min(...carried)), high - Math.max(...carried));
    const change = Math.trunc(allowed / STEP) * STEP;
    if (!change) return;
    for (const move of moves) this.moves[move] += change;
    this.ahead = true;
    this.draw();
  }

  draw() {
    const { width, height } = this.root.getBoundingClientRect();
    if (!width || !height) return;
    const { alt, line, others, pulls, gauge, points, x_range: [x0, x1], y_range: [y0, y1] } = this.data;
    const em = parseFloat(getComputedStyle(document.documentElement).fontSize);
    this.drawing.replaceChildren();
    set(this.svg, { "aria-label": alt });
    const top = this.drawLegend([line, ...others], em, width) + (gauge ? 3 : 0.4) * em;
    const box = { left: 3.6 * em, right: width - 0.8 * em, top, bottom: height - 3.2 * em };
    this.scale = {
      x: (x) => box.left + ((x - x0) / (x1 - x0)) * (box.right - box.left),
      y: (y) => box.bottom - ((y - y0) / (y1 - y0)) * (box.bottom - box.top),
      value: (pixel) => y0 + ((box.bottom - pixel) / (box.bottom - box.top)) * (y1 - y0),
    };
    this.drawAxes(box, em);
    const area = { x: box.left, y: box.top, width: box.right - box.left, height: box.bottom - box.top };
    const plot = add(this.drawing, "svg", { ...area, viewBox: Object.values(area).join(" ") });
    const heights = line.heights.map((start, end) =>
      pulls.reduce((sum, pull, move) => sum + pull[end] * this.unsent(move), start));
    const onLine = (x) => heights[0] + ((heights[1] - heights[0]) * (x - x0)) / (x1 - x0);
    for (const [x, y] of points) this.drawSquare(plot, x, y, onLine(x));
    for (const each of [...others, { ...line, heights }]) {
      const [y1, y2] = each.heights.map(this.scale.y);
      add(plot, "line", { x1: box.left, x2: box.right, y1, y2, ...this.stroke(each, em) });
    }
    for (const [x, y] of points) {
      add(plot, "circle", { cx: this.scale.x(x), cy: this.scale.y(y), r: 0.4 * em, fill: this.data.colour });
    }
    if (gauge) this.drawGauge(box, em, points.reduce((sum, [x, y]) => sum + (y - onLine(x)) ** 2, 0));
    this.placeGrips(em, (box.right - box.left) / this.grips.length);
  }

  stroke({ colour, dash }, em) {
    return { stroke: colour, "stroke-width": 0.22 * em, "stroke-dasharray": dash || "none" };
  }

  // Returns the height that it took, which is more on a narrow screen.
  drawLegend(lines, em, width) {
    let [x, y] = [3.6 * em, 0.8 * em];
    for (const line of lines) {
      const label = add(this.drawing, "text", { dy: "0.35em" }, line.name);
      const length = label.getComputedTextLength() + 2.2 * em;
      if (x + length > width) [x, y] = [3.6 * em, y + 1.4 * em];
      set(label, { x: x + 2.2 * em, y });
      add(this.drawing, "line", { x1: x, x2: x + 1.8 * em, y1: y, y2: y, ...this.stroke(line, em) });
      x += length + 1.2 * em;
    }
    return y + 1.2 * em;
  }

  drawAxes({ left, right, top, bottom }, em) {
    const { titles, x_range, y_range } = this.data;
    const label = (text, place) =>
      add(this.drawing, "text", { class: "quiet", "text-anchor": "middle", ...place }, text);
    for (const tick of ticks(y_range, 10)) {
      const y = this.scale.y(tick);
      add(this.drawing, "line", { class: "grid", x1: left, x2: right, y1: y, y2: y });
      label(tick, { x: left - 0.5 * em, y, dy: "0.35em", "text-anchor": "end" });
    }
    for (const tick of ticks(x_range, 2)) label(tick, { x: this.scale.x(tick), y: bottom + 1.3 * em });
    label(titles[0], { x: (left + right) / 2, y: bottom + 2.7 * em });
    label(titles[1], { transform: `translate(${em} ${(top + bottom) / 2}) rotate(-90)` });
  }

  drawSquare(plot, x, y, fitted) {
    const [across, dot, foot] = [this.scale.x(x), this.scale.y(y), this.scale.y(fitted)];
    const side = Math.abs(dot - foot);
    const { colour } = this.data.line;
    // A square above a rising line opens to the left, so that the line does not cut through it.
    const place = { x: y > fitted ? across - side : across, y: Math.min(dot, foot), width: side, height: side };
    add(plot, "rect", { ...place, fill: colour, "fill-opacity": 0.16, stroke: colour, "stroke-opacity": 0.35 });
    add(plot, "line", { x1: across, x2: across, y1: dot, y2: foot, stroke: colour, "stroke-width": 2 });
  }

  drawGauge({ left, right, top }, em, total) {
    const [full, best] = this.data.gauge;
    const y = top - 2.6 * em;
    const label = add(this.drawing, "text", { x: left, y: y + 0.75 * em }, "Total area");
    const start = left + label.getComputedTextLength() + 0.7 * em;
    const reach = (value) => Math.min(value / full, 1) * (right - start);
    const bar = { x: start, y, height: 0.9 * em, rx: 3 };
    add(this.drawing, "rect", { ...bar, width: right - start, fill: "currentColor", opacity: 0.08 });
    add(this.drawing, "rect", { ...bar, class: "total", width: reach(total), fill: this.data.line.colour });
    const mark = start + reach(best);
    add(this.drawing, "line", { x1: mark, x2: mark, y1: y - 4, y2: y + 0.9 * em + 4, stroke: "currentColor", "stroke-width": 2 });
    add(this.drawing, "text", { class: "quiet", x: mark, y: y + 1.95 * em, "text-anchor": "middle" }, "to beat");
  }

  placeGrips(em, room) {
    const { grips, points, line, colour, y_range: [low, high] } = this.data;
    const untouched = !this.moves.some(Boolean);
    this.grips.forEach((element, number) => {
      const { x, label, beckons } = grips[number];
      const [halo, knob, arrows] = element.children;
      const y = this.height(number);
      const radius = Math.min((points.length ? 0.8 : 0.68) * em, 0.36 * room);
      set(element, { transform: `translate(${this.scale.x(x)} ${this.scale.y(y)})`, "aria-label": label });
      set(element, { "aria-valuenow": y.toFixed(1), "aria-valuemin": low, "aria-valuemax": high });
      set(element, { fill: points.length ? line.colour : colour });
      set(halo, { r: 2 * radius });
      set(knob, { r: radius });
      set(arrows, { transform: `scale(${radius / 11})` });
      element.classList.toggle("beckons", beckons && untouched);
      element.classList.toggle("held", this.held?.number === number);
    });
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  (parentElement.board ??= new Board(parentElement)).receive(data, setTriggerValue);
}
