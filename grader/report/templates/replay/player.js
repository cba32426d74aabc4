// The controls, the code, the variables, and the sentence that says what each step did.

const COLOURS = {
  frontier: ["blue", "purple", "teal"],
  path: ["blue", "purple", "teal"],
  marks: ["green", "teal", "brown"],
  labels: ["green", "teal", "purple", "brown"],
  cursor: ["orange", "pink", "brown", "purple"],
};
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", " ": "play", f: "enlarge" };
const CHIP_ROOM = 80; // characters, for the entries of one stack or queue

function element(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

const indentOf = (line) => line.lastChild.textContent.search(/\S|$/);

// Each layer takes the least used of the colours that suit its style.
function colourIn(layers) {
  const uses = (colour) => layers.filter((layer) => layer.colour === colour).length;
  const inTurn = Object.keys(COLOURS).flatMap((style) => layers.filter((layer) => layer.style === style));
  for (const layer of inTurn) layer.colour = COLOURS[layer.style].reduce((a, b) => (uses(b) < uses(a) ? b : a));
}

// As a tutor would say it: "added (0, 1) to stack".
function describeChange(name, before, after) {
  const [oldRows, newRows] = [rowsOf(before), rowsOf(after)];
  if (oldRows && newRows && oldRows.length === newRows.length && after.items[0].kind === "list") {
    const cells = newRows.flatMap((row, r) => row.flatMap((value, c) => (value === oldRows[r][c] ? [] : [`${name}[${r}][${c}] to ${written(value, 20)}`])));
    if (cells.length === 1) return `set ${cells[0]}`;
  }
  if (before?.kind && before.kind === after.kind && !["tuple", "object", "alias"].includes(after.kind)) {
    if (after.kind === "dict") {
      const old = new Map(pairsOf(before));
      const changed = pairsOf(after).filter(([key, value]) => old.get(key) !== value);
      if (changed.length === 1) return `set ${name}[${written(changed[0][0], 20)}] to ${written(changed[0][1], 30)}`;
    }
    const [added, removed] = [without(after.items, before.items), without(before.items, after.items)];
    if (added.length === 1 && !removed.length) return `added ${writtenEntry(added[0])} to ${name}`;
    if (removed.length === 1 && !added.length) return `took ${writtenEntry(removed[0])} from ${name}`;
  }
  return `set ${name} to ${written(after, 30)}`;
}

function without(items, others) {
  const rest = [...items];
  for (const other of others) if (rest.includes(other)) rest.splice(rest.indexOf(other), 1);
  return rest;
}

class Player {
  constructor(root) {
    const find = (this.find = (selector) => root.querySelector(selector));
    const example = (this.example = JSON.parse(find("script").textContent));
    this.root = root;
    this.steps = readSteps(example.trace);
    this.last = this.steps.length - 1;
    this.printed = [...example.trace.printed];
    this.lines = new Map([...root.querySelectorAll("[data-line]")].map((line) => [`${line.dataset.file}:${line.dataset.line}`, line]));
    this.layers = [];
    this.hidden = new Set();
    if (example.maze.length) this.setUpBoard();
    root.classList.toggle("no-board", !this.board);
    for (const line of this.lines.values()) line.style.setProperty("--indent", indentOf(line));
    this.listen();
    root.hidden = false;
    root.previousElementSibling.remove();
    this.go(0);
  }

  setUpBoard() {
    const { example, steps } = this;
    const scene = { ...example, height: example.maze.length, width: example.maze[0].length };
    const source = [...this.lines.values()].map((line) => line.lastChild.textContent).join("\n");
    this.layers = [...findLayers(steps, source, scene), ...answerLayer(steps[this.last], scene)];
    colourIn(this.layers);
    // Without a set of visited cells, the first distances or parents say how far the search has got.
    const reached = this.layers.find(({ style, isTinted }) => style === "marks" || isTinted) ?? this.layers.find(({ style }) => style === "labels");
    if (reached) reached.isTinted = true;
    for (const layer of this.layers) layer.hasText = [...new Set(steps.map(layer.at))].some((marks) => marks?.some(({ text }) => text));
    this.board = new Board(this.find(".board"), scene);
  }

  listen() {
    const actions = {
      first: () => this.go(0),
      back: (event) => this.go(event.shiftKey ? this.nextChange(-1) : this.index - 1),
      forward: (event) => this.go(event.shiftKey ? this.nextChange(1) : this.index + 1),
      last: () => this.go(this.last),
      play: (_, wasPlaying) => wasPlaying || this.play(),
      enlarge: () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen?.()),
    };
    const act = (action, event) => actions[action](event, action !== "enlarge" && this.pause());
    for (const button of this.root.querySelectorAll("[data-action]")) button.onclick = (event) => act(button.dataset.action, event);
    this.find("[data-action=enlarge]").hidden = !document.fullscreenEnabled;
    addEventListener("resize", () => {
      this.root.style.minHeight = "";
      this.go(this.index);
    });
    this.root.onkeydown = (event) => {
      const isForTheControl = event.target.matches("select") || (event.key === " " && event.target.matches(".variable button"));
      if (!KEYS[event.key] || isForTheControl || event.ctrlKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      act(KEYS[event.key], event);
    };
    this.root.onkeyup = (event) => event.key === " " && event.target.matches("[data-action]") && event.preventDefault();
    const slider = Object.assign(this.find("input"), { max: this.last });
    slider.oninput = () => {
      this.pause();
      this.go(Number(slider.value));
    };
  }

  play() {
    const wait = () => (this.timer = setTimeout(tick, Number(this.find("select").value)));
    const tick = () => {
      this.go(this.index + 1);
      if (this.index < this.last) wait();
      else this.pause();
    };
    this.showPlaying(true);
    if (this.index === this.last) this.go(this.example.trace.repeats_from ?? 0);
    else this.go(this.index + 1);
    wait();
  }

  // Returns whether it was playing.
  pause() {
    const wasPlaying = this.root.classList.contains("playing");
    clearTimeout(this.timer);
    this.showPlaying(false);
    return wasPlaying;
  }

  showPlaying(isPlaying) {
    this.root.classList.toggle("playing", isPlaying);
    this.find(".status").ariaLive = isPlaying ? "off" : "polite";
    this.find("[data-action=play]").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    this.find("[data-action=play] path").setAttribute("d", isPlaying ? "M3 2h4v12H3zM9 2h4v12H9z" : "M4 2l10 6-10 6z");
  }

  // The next step at which a stack, a queue, a set or a matrix changes.
  nextChange(direction) {
    const layers = this.layers.filter((layer) => layer.style !== "cursor");
    const picture = (index) => JSON.stringify(layers.map((layer) => layer.at(this.steps[index])));
    let index = this.index + direction;
    while (index > 0 && index < this.last && picture(index) === picture(index - 1)) index += direction;
    return index;
  }

  go(wanted) {
    const index = (this.index = Math.max(0, Math.min(this.last, wanted)));
    const step = this.steps[index];
    const isAfterGap = index === this.last && this.example.trace.is_cut && !this.example.trace.is_endless;
    const before = isAfterGap || step.event === "raise" ? null : step.ran;
    const isFault = index === this.last && this.example.verdict !== "passed";
    this.root.classList.toggle("at-fault", isFault);
    this.find("input").value = index;
    this.find(".count").textContent = `${index + 1} / ${this.steps.length}`;
    this.showStatus(step, before);
    this.showLine(step, before);
    this.showCalls(step);
    this.showVariables(step, before);
    this.showPrinted(step);
    // It grows to fit but never shrinks, so that the page below does not jump at every step.
    if (!document.fullscreenElement) this.root.style.minHeight = `${this.root.offsetHeight}px`;
    this.board?.draw(step, this.layers.filter((layer) => !this.hidden.has(layer)), isFault && this.example.wrong_cell);
  }

  lineOf(step) {
    return this.lines.get(`${step.code.file}:${step.line}`);
  }

  lineName(step) {
    return `Line ${this.lineOf(step)?.firstChild.textContent ?? step.line}`;
  }

  showStatus(step, before) {
    const status = this.find(".status");
    status.replaceChildren();
    if (before) {
      const changed = [...step.variables].filter(([name, value]) => before.variables.get(name) !== value);
      const changes = changed.slice(0, 3).map(([name, value]) => describeChange(name, before.variables.get(name), value));
      const test = this.outcomeOfTest(before, step);
      if (test) status.append(`The test on ${this.lineName(before).toLowerCase()} was ${test}. `);
      else if (changes.length) status.append(`${this.lineName(before)} ${changes.join(", and ")}. `);
    }
    const { name } = step.code;
    const result = written(step.result ?? "", 50);
    const sentences = {
      call: `${name} is called.`,
      line: `${this.lineName(step)} runs next.`,
      return: name === "<module>" ? "The program ends." : `${name} returns ${result}.`,
      yield: `${name} yields ${result}.`,
      raise: this.index < this.last ? `${this.lineName(step)} raises ${result}, which your code catches.` : `${this.lineName(step)} stops with`,
    };
    if (this.index === 0) status.append("This is a replay of your own code: press play, or step through it. ");
    const ending = this.index === this.last ? this.ending() : "";
    const isMidway = this.example.trace.is_endless || step.event === "line";
    if (!(ending && isMidway)) element(status, "span", step.event === "line" ? "quiet" : "", `${sentences[step.event]} `);
    element(status, "strong", "", ending);
    const values = (ending && this.example.frames.at(-1)?.values) || [];
    if (values.length) status.append(` Here ${values.map((each) => each.join(" is ")).join("; ")}.`);
  }

  // An `if` or a `while` was true if the next line to run is in its block.
  outcomeOfTest(before, step) {
    const header = this.lineOf(before);
    if (!/^\s*(if|elif|while)\b[^#]*:\s*(#.*)?$/.test(header?.lastChild.textContent)) return "";
    const isInBlock = (line) => indentOf(line) > indentOf(header) || /^\s*(#|$)/.test(line.lastChild.textContent);
    for (let line = header.nextElementSibling; line?.dataset.line && isInBlock(line); line = line.nextElementSibling) {
      if (line === this.lineOf(step)) return "true";
    }
    return "false";
  }

  ending() {
    const { trace, message, verdict } = this.example;
    if (trace.repeats_from !== null) return `From here it does again what it did from step ${trace.repeats_from + 1}. ${message}`;
    if (trace.is_endless) return `${trace.is_cut ? "The replay stops here, but the code goes on. " : ""}${message}`;
    const gap = trace.is_cut ? " Many steps before this one were not recorded." : "";
    return (message || (verdict === "passed" ? "That is right." : "")).replace(/[^.?]$/, "$&.") + gap;
  }

  showLine(step, before) {
    for (const line of this.root.querySelectorAll(".now, .just-ran")) line.className = "";
    if (before) this.lineOf(before)?.classList.add("just-ran");
    const [line, code] = [this.lineOf(step), this.find(".code")];
    if (!line) return;
    line.className = "now";
    // Only the listing scrolls: scrollIntoView would move the page too.
    const offset = line.offsetTop - code.scrollTop;
    if (offset < 40 || offset + line.offsetHeight > code.clientHeight - 40) code.scrollTop = line.offsetTop - code.clientHeight / 3;
  }

  showCalls(step) {
    const runs = [];
    for (const { code } of openCalls(step)) {
      if (runs.at(-1)?.code === code) runs.at(-1).count++;
      else runs.push({ code, count: 1 });
    }
    const names = runs.map(({ code, count }) => code.name.replace("<module>", code.file) + (count > 1 ? ` ×${count}` : ""));
    this.find(".calls").textContent = `In ${names.length > 5 ? "… › " : ""}${names.slice(-5).join(" › ")}`;
  }

  showVariables(step, before) {
    const [list, others] = [this.find(".drawn"), this.find(".others")];
    const focused = list.querySelector("button:focus")?.textContent;
    list.replaceChildren();
    others.replaceChildren();
    const drawn = this.layers.filter((layer) => layer.at(step));
    const add = (parent, names, className) => {
      const isChanged = before && names.some((name) => before.variables.get(name) !== step.variables.get(name));
      return element(parent, "div", `variable ${className} ${isChanged ? "changed" : ""}`);
    };
    for (const layer of ["cursor", "frontier", "path", "marks", "labels"].flatMap((style) => drawn.filter((each) => each.style === style))) {
      const row = add(list, layer.names, `${layer.colour} ${layer.style}`);
      const button = element(row, "button", "name", layer.name);
      button.setAttribute("aria-pressed", !this.hidden.has(layer));
      button.onclick = () => {
        if (!this.hidden.delete(layer)) this.hidden.add(layer);
        this.go(this.index);
      };
      if (layer.name === focused) button.focus();
      this.showValue(element(row, "span", "content"), layer, step);
    }
    if (focused && !list.contains(document.activeElement)) this.root.focus({ preventScroll: true });
    const isOwn = (name) => step.code.locals.includes(name.split(/[. ]/)[0]) || step.code.name === "<module>";
    const rank = ([name, value]) => (rowsOf(value) ? 2 : isOwn(name) ? 0 : 1);
    for (const [name, value] of [...step.variables].sort((a, b) => rank(a) - rank(b))) {
      if (drawn.some((layer) => layer.names.includes(name))) continue;
      const row = add(others, [name], isOwn(name) ? "plain" : "plain outer");
      element(row, "span", "name", name);
      element(row, "span", "content", written(value, 50));
    }
  }

  showValue(content, layer, step) {
    const values = layer.names.map((name) => step.variables.get(name));
    if (layer.style !== "path" && layer.style !== "frontier") {
      content.append(values.map((value) => written(value, 110)).join(", "));
      return;
    }
    const texts = values[0]?.items.map((item) => writtenEntry(item)) ?? layer.at(step).map(({ cell }) => `(${cell.join(", ")})`);
    const isFrontLast = layer.isReversed ? layer.ends === "queue" : layer.ends === "stack";
    const end = texts.length ? { queue: "front", stack: "top" }[layer.ends] : "empty";
    const kept = Math.max(1, Math.floor(CHIP_ROOM / 2 / (texts[0]?.length + 2))); // at each end
    texts.forEach((text, index) => {
      const isLeftOut = index >= kept && index < texts.length - kept && texts.length > 2 * kept + 1;
      if (!isLeftOut) element(content, "span", "chip", text);
      else if (index === kept) element(content, "small", "", `… ${texts.length - 2 * kept} more …`);
    });
    if (end) content[isFrontLast ? "append" : "prepend"](element(content, "small", "", end));
  }

  showPrinted(step) {
    const printed = this.find(".printed");
    const isCut = this.example.trace.is_printed_cut && step.printed >= this.printed.length;
    printed.hidden = !this.printed.length;
    printed.textContent = this.printed.slice(0, step.printed).join("").replace(/\x1b\[[\d;]*[A-Za-z]/g, "") + (isCut ? "\n[the rest is cut]" : "");
    printed.scrollTop = printed.scrollHeight;
  }
}

document.addEventListener("DOMContentLoaded", () => {
  // Each in a turn of its own, so that a forged trace can stop only its own player.
  for (const root of document.querySelectorAll(".replay")) queueMicrotask(() => new Player(root));
});
