// Draws the maze, and the layers on it, as SVG. A cell is 100 units wide.

const MARGIN = 64; // for the indices, and for cells outside the maze
const STACKING = ["marks", "path", "labels", "frontier", "cursor"];

function shape(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

class Board {
  constructor(holder, scene) {
    const { height, width } = (this.scene = scene);
    const size = [width, height].map((cells) => cells * 100 + 2 * MARGIN);
    this.font = Math.max(14, Math.max(...size) / 30); // much the same on the screen, for any maze
    const viewBox = [-MARGIN, -MARGIN, ...size].join(" ");
    this.svg = shape(holder, "svg", {
      viewBox,
      role: "img",
      "aria-label": `A maze of ${height} by ${width} cells`,
    });
    this.svg.style.setProperty("--widest", `${size[0] / 13}em`);
    this.drawMaze();
    this.groups = Object.fromEntries(STACKING.map((style) => [style, shape(this.svg, "g")]));
    this.svg.insertBefore(this.drawEnds(), this.groups.frontier);
    this.fault = this.svg.insertBefore(
      shape(this.svg, "g", { class: "fault" }),
      this.groups.cursor,
    );
    this.rings = new Map(); // they stay, so that they can glide from cell to cell
  }

  // The centre of a cell. One outside the maze, however far, is drawn just outside it.
  centre([row, col]) {
    const along = (index, size) =>
      index < 0 ? -MARGIN / 2 : index >= size ? size * 100 + MARGIN / 2 : index * 100 + 50;
    return [along(col, this.scene.width), along(row, this.scene.height)];
  }

  isInside([row, col]) {
    return this.scene.maze[row]?.[col] !== undefined;
  }

  square(parent, cell, inset, attributes) {
    const [x, y] = this.centre(cell);
    const half = (this.isInside(cell) ? 50 : MARGIN / 2) - inset;
    return shape(parent, "rect", {
      x: x - half,
      y: y - half,
      width: half * 2,
      height: half * 2,
      rx: 7,
      ...attributes,
    });
  }

  drawMaze() {
    const { maze, costs, marks } = this.scene;
    const font = Math.min(this.font * 1.05, 48);
    const label = (x, y, text, size = font) =>
      shape(this.svg, "text", { x, y, class: "index", "font-size": size }, text);
    maze.forEach((_, row) => label(-font, row * 100 + 50, row));
    maze[0].forEach((_, col) => label(col * 100 + 50, -font, col));
    maze.forEach((line, row) =>
      line.forEach((isWall, col) => {
        this.square(this.svg, [row, col], 1.5, { class: isWall ? "solid" : "open" });
        const cost = !isWall && costs?.[row]?.[col];
        if (cost) label(col * 100 + 17, row * 100 + 80, cost, 24);
      }),
    );
    for (const [[row, col], symbol] of marks) label(col * 100 + 20, row * 100 + 22, symbol, 30);
  }

  drawEnds() {
    const { start, end, goals } = this.scene;
    const group = shape(this.svg, "g", { class: "ends" });
    const ends = goals.length ? goals : end ? [end] : [];
    for (const cell of [start, ...ends.filter((each) => !sameCell(each, start))]) {
      const letters =
        (cell === start ? "S" : "") + (ends.some((each) => sameCell(each, cell)) ? "E" : "");
      this.badge(group, cell[1] * 100 + 5, cell[0] * 100 + 5, letters, 1);
    }
    return group;
  }

  // A pill in a corner of a cell. It grows to the right of x if `direction` is 1, or to the left.
  badge(parent, x, y, text, direction) {
    const height = Math.min(33, Math.max(24, this.font * 1.4));
    const width = Math.max(height, height * (0.35 + 0.4 * text.length));
    const left = direction > 0 ? x : x - width;
    shape(parent, "rect", { x: left, y, width, height, rx: height / 2, class: "pill" });
    shape(
      parent,
      "text",
      { x: left + width / 2, y: y + height / 2, "font-size": height * 0.7, class: "on-pill" },
      text,
    );
  }

  draw(step, layers, faultyCell) {
    for (const style of STACKING) {
      const shown = layers.filter((layer) => layer.style === style && layer.at(step));
      if (style === "cursor") this.cursors(step, shown);
      else {
        this.groups[style].replaceChildren();
        shown.forEach((layer, slot) => {
          const group = shape(this.groups[style], "g", {
            class: layer.colour,
            "data-name": layer.name,
          });
          this[style](group, layer.at(step), slot, shown, layer);
        });
      }
    }
    this.fault.replaceChildren();
    if (!faultyCell) return;
    this.square(this.fault, faultyCell, -1);
    const [x, y] = this.centre(faultyCell);
    const isMarked = [...this.rings.keys()].some((layer) =>
      sameCell(layer.at(step)[0].cell, faultyCell),
    );
    if (!this.isInside(faultyCell) && !isMarked)
      shape(this.fault, "text", { x, y, class: "value", "font-size": 34 }, "?");
  }

  marks(group, marks, slot) {
    for (const { cell } of marks) {
      const [x, y] = this.centre(cell);
      if (slot === 0) this.square(group, cell, 1.5, { class: "tint" });
      else shape(group, "circle", { cx: x - 34, cy: y - 15 + slot * 15, r: 6, class: "pill" });
    }
  }

  path(group, marks, slot) {
    const points = marks.map(({ cell }) =>
      this.centre(cell).map((n) => n + [0, 13, -13][slot % 3]),
    );
    shape(group, "polyline", { points: points.join(" "), class: "walk" });
    points.forEach(([x, y], index) => {
      const [fromX, fromY] = points[index - 1] ?? [x, y];
      if (index === 0 || index === points.length - 1)
        shape(group, "circle", { cx: x, cy: y, r: index ? 10 : 7, class: "pill" });
      if (fromX !== x || fromY !== y)
        this.arrowhead(group, (x + fromX) / 2, (y + fromY) / 2, x - fromX, y - fromY);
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
      const isWall = this.scene.maze[cell[0]]?.[cell[1]]; // it must still look like one
      if (text === "" || (layer.isTinted && !isWall)) this.square(group, cell, 1.5, { class: "tint" });
      if (text === "") continue;
      if (!towards) {
        const down = (lines.indexOf(layer) - (lines.length - 1) / 2) * size;
        shape(
          group,
          "text",
          { x, y: y + down, class: "value", "font-size": Math.min(size, 135 / text.length) },
          text,
        );
        continue;
      }
      const [dx, dy] = this.centre(towards).map((n, axis) => n - [x, y][axis]);
      const along = (distance) => [
        x + (dx * distance) / Math.hypot(dx, dy),
        y + (dy * distance) / Math.hypot(dx, dy),
      ];
      if (!dx && !dy) shape(group, "circle", { cx: x, cy: y, r: 5, class: "pill" });
      else {
        shape(group, "polyline", { points: `${along(18)} ${along(60)}`, class: "pointer" });
        this.arrowhead(group, ...along(62), dx, dy);
      }
    }
  }

  frontier(group, marks, slot) {
    const byCell = new Map();
    for (const mark of marks)
      byCell.set(String(mark.cell), [...(byCell.get(String(mark.cell)) ?? []), mark]);
    for (const entries of byCell.values()) {
      const { cell } = entries[0];
      const [x, y] = this.centre(cell);
      const half = this.isInside(cell) ? 47 : 28;
      const texts = entries.map(({ text }) => text);
      if (slot === 0) this.square(group, cell, 4, { class: "waiting" });
      this.badge(
        group,
        x + half,
        y - half + slot * 27,
        texts.length > 2 ? `${texts[0]},…` : texts.join(","),
        -1,
      );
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
      if (!this.rings.has(layer))
        this.rings.set(
          layer,
          shape(this.groups.cursor, "g", {
            class: `cursor ${layer.colour}`,
            "data-name": layer.name,
          }),
        );
      const ring = this.rings.get(layer);
      ring.replaceChildren();
      ring.dataset.cell = cell;
      ring.style.transform = `translate(${x}px, ${y}px)`;
      const edge = this.isInside(cell) ? 48 : MARGIN / 2 - 2;
      if (crowd)
        this.groups.cursor.append(ring); // only its name, over the first one's ring
      else
        shape(ring, "rect", {
          x: -edge,
          y: -edge,
          width: edge * 2,
          height: edge * 2,
          rx: 7,
          class: "ring",
        });
      if (!this.isInside(cell) && !crowd) this.outsideIndex(ring, cell);
      this.tag(ring, layer.name.slice(0, 16), this.isInside(cell), crowd);
    }
  }

  // However far outside a cell is, it is drawn at the edge; this says where it really is.
  outsideIndex(ring, [row, col]) {
    const text = String(row < 0 || row >= this.scene.height ? row : col);
    ring.firstChild.classList.add("outside");
    shape(
      ring,
      "text",
      { y: -4, class: "value", "font-size": Math.min(27, 85 / text.length) },
      text,
    );
  }

  // The names of rings that share a cell take its bottom and top in turn, and stay inside it.
  tag(ring, name, isInside, crowd) {
    const font = Math.max(this.font * 0.6, Math.min(this.font, 23, 96 / (0.7 + 0.62 * name.length)));
    const [width, height] = [font * (0.7 + 0.62 * name.length), font * 1.3];
    const edge = isInside ? 51 - height / 2 : MARGIN / 2;
    const y = (crowd % 2 ? -1 : 1) * (edge - Math.floor(crowd / 2) * height);
    shape(ring, "rect", {
      x: -width / 2,
      y: y - height / 2,
      width,
      height,
      rx: height / 4,
      class: "pill",
    });
    shape(ring, "text", { y, "font-size": font, class: "on-pill" }, name);
  }
}
