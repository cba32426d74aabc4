// The controls, and the step that is shown.

const COLOURS = {
  frontier: ["blue", "purple", "teal"],
  path: ["blue", "purple", "teal"],
  marks: ["green", "teal", "brown"],
  labels: ["green", "teal", "purple", "brown"],
  cursor: ["orange", "pink", "brown", "purple"],
};
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  " ": "play",
  f: "enlarge",
};

function element(parent, tag, className = "", text = "") {
  return parent.appendChild(
    Object.assign(document.createElement(tag), { className, textContent: text }),
  );
}

// Each layer takes the least used of the colours that suit its style.
function colourIn(layers) {
  const uses = (colour) => layers.filter((layer) => layer.colour === colour).length;
  const inTurn = Object.keys(COLOURS).flatMap((style) =>
    layers.filter((layer) => layer.style === style),
  );
  for (const layer of inTurn)
    layer.colour = COLOURS[layer.style].reduce((a, b) => (uses(b) < uses(a) ? b : a));
}

class Player {
  constructor(root) {
    const find = (this.find = (selector) => root.querySelector(selector));
    const example = (this.example = JSON.parse(find("script").textContent));
    this.root = root;
    this.steps = readSteps(example.trace);
    this.last = this.steps.length - 1;
    this.printed = [...example.trace.printed];
    this.listing = new Listing(find(".code"));
    this.layers = [];
    if (example.maze.length) this.setUpBoard();
    root.classList.toggle("no-board", !this.board);
    this.listen();
    root.hidden = false;
    root.previousElementSibling.remove();
    this.go(0);
  }

  setUpBoard() {
    const { example, steps } = this;
    const scene = { ...example, height: example.maze.length, width: example.maze[0].length };
    this.layers = [
      ...findLayers(steps, this.listing.source, scene),
      ...answerLayer(steps[this.last], scene),
    ];
    colourIn(this.layers);
    // Without a set of visited cells, the first distances or parents say how far the search has got.
    const reached =
      this.layers.find(({ style, isTinted }) => style === "marks" || isTinted) ??
      this.layers.find(({ style }) => style === "labels");
    if (reached) reached.isTinted = true;
    for (const layer of this.layers)
      layer.hasText = [...new Set(steps.map(layer.at))].some((marks) =>
        marks?.some(({ text }) => text),
      );
    this.board = new Board(this.find(".board"), scene);
  }

  listen() {
    const actions = {
      first: () => this.go(0),
      back: (event) => this.go(event.shiftKey ? this.nextChange(-1) : this.index - 1),
      forward: (event) => this.go(event.shiftKey ? this.nextChange(1) : this.index + 1),
      last: () => this.go(this.last),
      play: (_, wasPlaying) => wasPlaying || this.play(),
      enlarge: () =>
        document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen?.(),
    };
    const act = (action, event) => actions[action](event, action !== "enlarge" && this.pause());
    for (const button of this.root.querySelectorAll("[data-action]"))
      button.onclick = (event) => act(button.dataset.action, event);
    this.find("[data-action=enlarge]").hidden = !document.fullscreenEnabled;
    addEventListener("resize", () => {
      this.root.style.minHeight = "";
      this.go(this.index);
    });
    this.root.onkeydown = (event) => {
      const isForTheControl =
        event.target.matches("select") ||
        (event.key === " " && event.target.matches(".variable button"));
      if (!KEYS[event.key] || isForTheControl || event.ctrlKey || event.altKey || event.metaKey)
        return;
      event.preventDefault();
      act(KEYS[event.key], event);
    };
    this.root.onkeyup = (event) =>
      event.key === " " && event.target.matches("[data-action]") && event.preventDefault();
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
    this.find("[data-action=play] path").setAttribute(
      "d",
      isPlaying ? "M3 2h4v12H3zM9 2h4v12H9z" : "M4 2l10 6-10 6z",
    );
  }

  // The next step at which a stack, a queue, a set or a matrix changes.
  nextChange(direction) {
    const layers = this.layers.filter((layer) => layer.style !== "cursor");
    const picture = (index) => JSON.stringify(layers.map((layer) => layer.at(this.steps[index])));
    let index = this.index + direction;
    while (index > 0 && index < this.last && picture(index) === picture(index - 1))
      index += direction;
    return index;
  }

  go(wanted) {
    const index = (this.index = Math.max(0, Math.min(this.last, wanted)));
    const step = this.steps[index];
    const isAfterGap =
      index === this.last && this.example.trace.is_cut && !this.example.trace.is_endless;
    const before = isAfterGap || step.event === "raise" ? null : step.ran;
    const isFault = index === this.last && this.example.verdict !== "passed";
    this.root.classList.toggle("at-fault", isFault);
    this.find("input").value = index;
    this.find(".count").textContent = `${index + 1} / ${this.steps.length}`;
    this.showStatus(step, before);
    this.listing.show(step, before);
    this.showVariables(step, before);
    this.showPrinted(step);
    // It grows to fit but never shrinks, so that the page below does not jump at every step.
    if (!document.fullscreenElement) this.root.style.minHeight = `${this.root.offsetHeight}px`;
    this.board?.draw(
      step,
      this.layers.filter((layer) => !layer.isHidden),
      isFault && this.example.wrong_cell,
    );
  }

  showStatus(step, before) {
    const [status, isLast] = [this.find(".status"), this.index === this.last];
    const isMidway = isLast && (this.example.trace.is_endless || step.event === "line");
    status.textContent = before ? whatItDid(before, step, this.listing) : "";
    if (this.index === 0)
      status.append("This is a replay of your own code: press play, or step through it. ");
    if (!isMidway)
      element(
        status,
        "span",
        step.event === "line" ? "quiet" : "",
        whatComesNext(step, isLast, this.listing),
      );
    if (!isLast) return;
    element(status, "strong", "", howItEnds(this.example));
    const values = this.example.frames.at(-1)?.values ?? [];
    if (values.length)
      status.append(` Here ${values.map((each) => each.join(" is ")).join("; ")}.`);
  }

  showVariables(step, before) {
    const drawn = this.layers.filter((layer) => layer.at(step));
    this.find(".calls").textContent = describeCalls(step);
    showOthers(this.find(".others"), drawn, step, before);
    showDrawn(this.find(".drawn"), drawn, step, before, (layer) => {
      layer.isHidden = !layer.isHidden;
      this.go(this.index);
    });
  }

  showPrinted(step) {
    const printed = this.find(".printed");
    const isCut = this.example.trace.is_printed_cut && step.printed >= this.printed.length;
    printed.hidden = !this.printed.length;
    printed.textContent =
      this.printed
        .slice(0, step.printed)
        .join("")
        .replace(/\x1b\[[\d;]*[A-Za-z]/g, "") + (isCut ? "\n[the rest is cut]" : "");
    printed.scrollTop = printed.scrollHeight;
  }
}

document.addEventListener("DOMContentLoaded", () => {
  // Each in a turn of its own, so that a forged trace can stop only its own player.
  for (const root of document.querySelectorAll(".replay")) queueMicrotask(() => new Player(root));
});

// With nothing focused, as in a lecture, the arrows go to the player that is in view.
document.addEventListener("keydown", (event) => {
  if (event.target !== document.body || !["back", "forward"].includes(KEYS[event.key])) return;
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  const player = middle?.closest(".exercise")?.querySelector(".replay");
  player?.focus({ preventScroll: true });
  player?.onkeydown(event);
});
