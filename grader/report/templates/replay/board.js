// Draws the maze, and the layers on it, as SVG. A cell is 100 units wide.

const MARGIN = 70; // on each side where the code steps outside the maze
const STACKING = ["marks", "path", "labels", "frontier", "cursor"];

function shape(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

class Board {
  constructor(holder, scene, visitedCells) {
    const { height, width } = (this.scene = scene);
    const margin = (test) => (visitedCells.some(test) ? MARGIN : 0);
    const [top, left] = [margin(([r]) => r < 0), margin(([, c]) => c < 0)];
    const [bottom, right] = [margin(([r]) => r >= height), margin(([, c]) => c >= width)];
    // Names and indices are the same size on the screen, whatever the size of the maze.
    this.font = Math.max(13, Math.max(width * 100 + left + right, (height * 100 + top + bottom) * 1.2) / 27);
    const gutter = this.font * 1.7;
    const size = [width * 100 + left + right + gutter * 2, height * 100 + top + bottom + gutter * 1.6];
    const viewBox = [-left - gutter, -top - gutter, ...size].join(" ");
    this.svg = shape(holder, "svg", { viewBox, role: "img", "aria-label": `A maze of ${height} by ${width} cells` });
    this.svg.style.setProperty("--widest", `${size[0] / 13}em`);
    this.drawMaze(-top - gutter / 2, -left - gutter / 2, { top, left, bottom, right });
    this.groups = Object.fromEntries(STACKING.map((style) => [style, shape(this.svg, "g")]));
    this.svg.insertBefore(this.drawEnds(), this.groups.frontier);
    this.fault = shape(this.svg, "g", { class: "fault" });
    this.rings = new Map(); // they stay, so that they can glide from cell to cell
  }

  // The centre of a cell. One outside the maze, however far, is drawn just outside it.
  centre([row, col]) {
    const along = (index, size) => (index < 0 ? -MARGIN / 2 : index >= size ? size * 100 + MARGIN / 2 : index * 100 + 50);
    return [along(col, this.scene.width), along(row, this.scene.height)];
  }

  isInside([row, col]) {
    return this.scene.maze[row]?.[col] !== undefined;
  }

  square(parent, cell, inset, attributes) {
    const [x, y] = this.centre(cell);
    const half = (this.isInside(cell) ? 50 : MARGIN / 2) - inset;
    return shape(parent, "rect", { x: x - half, y: y - half, width: half * 2, height: half * 2, rx: 7, ...attributes });
  }

  drawMaze(labelTop, labelLeft, margins) {
    const { maze, costs, height, width } = this.scene;
    const label = (x, y, text) => shape(this.svg, "text", { x, y, class: "index", "font-size": this.font * 0.9 }, text);
    for (let row = margins.top ? -1 : 0; row < height + (margins.bottom ? 1 : 0); row++) label(labelLeft, this.centre([row, 0])[1], row);
    for (let col = margins.left ? -1 : 0; col < width + (margins.right ? 1 : 0); col++) label(this.centre([0, col])[0], labelTop, col);
    maze.forEach((line, row) => line.forEach((isWall, col) => {
      this.square(this.svg, [row, col], 1.5, { class: isWall ? "solid" : "open" });
      const cost = !isWall && costs?.[row]?.[col];
      if (cost) shape(this.svg, "text", { x: col * 100 + 16, y: row * 100 + 82, class: "index", "font-size": 23 }, cost);
    }));
  }

  drawEnds() {
    const { start, end, goals } = this.scene;
    const group = shape(this.svg, "g", { class: "ends" });
    const ends = goals.length ? goals : end ? [end] : [];
    for (const cell of [start, ...ends.filter((each) => !sameCell(each, start))]) {
      const letters = (cell === start ? "S" : "") + (ends.some((each) => sameCell(each, cell)) ? "E" : "");
      this.badge(group, cell[1] * 100 + 9, cell[0] * 100 + 9, letters, 1);
    }
    return group;
  }

  // A pill in a corner of a cell. It grows to the right of x if `direction` is 1, or to the left.
  badge(parent, x, y, text, direction) {
    const height = Math.min(38, Math.max(24, this.font * 1.4));
    const width = Math.max(height, height * (0.35 + 0.4 * text.length));
    const left = direction > 0 ? x : x - width;
    shape(parent, "rect", { x: left, y, width, height, rx: height / 2, class: "pill" });
    shape(parent, "text", { x: left + width / 2, y: y + height / 2, "font-size": height * 0.7, class: "on-pill" }, text);
  }

  draw(step, layers, faultyCell) {
    for (const style of STACKING) {
      const shown = layers.filter((layer) => layer.style === style && layer.at(step));
      if (style === "cursor") this.cursors(step, shown);
      else {
        this.groups[style].replaceChildren();
        shown.forEach((layer, slot) => {
          const group = shape(this.groups[style], "g", { class: layer.colour, "data-name": layer.name });
          this[style](group, layer.at(step), slot, shown, layer);
        });
      }
    }
    this.fault.replaceChildren();
    if (faultyCell) this.square(this.fault, faultyCell, -1);
  }

  marks(group, marks, slot) {
    for (const { cell } of marks) {
      const [x, y] = this.centre(cell);
      if (slot === 0) this.square(group, cell, 1.5, { class: "tint" });
      else shape(group, "circle", { cx: x - 34, cy: y - 15 + slot * 15, r: 6, class: "pill" });
    }
  }

  path(group, marks, slot) {
    const points = marks.map(({ cell }) => this.centre(cell).map((n) => n + [0, 13, -13][slot % 3]));
    shape(group, "polyline", { points: points.join(" "), class: "walk" });
    points.forEach(([x, y], index) => {
      const [fromX, fromY] = points[index - 1] ?? [x, y];
      if (index === 0 || index === points.length - 1) shape(group, "circle", { cx: x, cy: y, r: index ? 10 : 7, class: "pill" });
      if (fromX !== x || fromY !== y) this.arrowhead(group, (x + fromX) / 2, (y + fromY) / 2, x - fromX, y - fromY);
    });
  }

  arrowhead(group, x, y, dx, dy) {
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
    shape(group, "path", { d: "M9 0L-7 10V-10Z", transform, class: "pill" });
  }

  labels(group, marks, slot, shown, layer) {
    const lines = shown.filter((each) => each.hasText);
    const size = [38, 27, 20][Math.min(Math.max(lines.length, 1), 3) - 1];
    for (const { cell, text, towards } of marks) {
      const [x, y] = this.centre(cell);
      if (layer.isTinted) this.square(group, cell, 1.5, { class: "tint" });
      if (!towards) {
        const down = (lines.indexOf(layer) - (lines.length - 1) / 2) * size;
        shape(group, "text", { x, y: y + down, class: "value", "font-size": Math.min(size, 135 / text.length) }, text);
        continue;
      }
      const [dx, dy] = this.centre(towards).map((n, axis) => n - [x, y][axis]);
      const along = (distance) => [x + (dx * distance) / Math.hypot(dx, dy), y + (dy * distance) / Math.hypot(dx, dy)];
      if (!dx && !dy) shape(group, "circle", { cx: x, cy: y, r: 5, class: "pill" });
      else {
        shape(group, "polyline", { points: `${along(18)} ${along(60)}`, class: "pointer" });
        this.arrowhead(group, ...along(62), dx, dy);
      }
    }
  }

  frontier(group, marks, slot) {
    const byCell = new Map();
    for (const mark of marks) byCell.set(String(mark.cell), [...(byCell.get(String(mark.cell)) ?? []), mark]);
    for (const entries of byCell.values()) {
      const { cell } = entries[0];
      const [x, y] = this.centre(cell);
      const half = this.isInside(cell) ? 41 : 28;
      const texts = entries.map(({ text }) => text);
      if (slot === 0) this.square(group, cell, 4, { class: "waiting" });
      this.badge(group, x + half, y - half + slot * 27, texts.length > 2 ? `${texts[0]},…` : texts.join(","), -1);
    }
  }

  cursors(step, layers) {
    for (const [layer, ring] of this.rings) {
      if (layers.includes(layer)) continue;
      ring.remove();
      this.rings.delete(layer);
    }
    const places = [];
    for (const layer of layers) {
      const { cell } = layer.at(step)[0];
      const [x, y] = this.centre(cell);
      const crowd = places.filter((place) => sameCell(place, [x, y])).length;
      places.push([x, y]);
      if (!this.rings.has(layer)) this.rings.set(layer, shape(this.groups.cursor, "g", { class: `cursor ${layer.colour}`, "data-name": layer.name }));
      const ring = this.rings.get(layer);
      ring.replaceChildren();
      ring.dataset.cell = cell;
      ring.style.transform = `translate(${x}px, ${y}px)`;
      const edge = this.isInside(cell) ? 48 : MARGIN / 2 - 2;
      const half = edge - Math.min(crowd, 3) * 5;
      shape(ring, "rect", { x: -half, y: -half, width: half * 2, height: half * 2, rx: 7, class: "ring" });
      const name = layer.name.slice(0, 16);
      const [width, height] = [this.font * (0.7 + 0.62 * name.length), this.font * 1.35];
      const top = edge - height * (crowd + 0.65);
      shape(ring, "rect", { x: -width / 2, y: top, width, height, rx: height / 4, class: "pill" });
      shape(ring, "text", { y: top + height / 2, "font-size": this.font, class: "on-pill" }, name);
    }
  }
}
