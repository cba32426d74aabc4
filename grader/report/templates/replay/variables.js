// The panels under the code and the maze: the open calls, and the variables in view.

const CHIP_ROOM = 80; // characters, for the entries of one stack or queue
const LISTING_ORDER = ["cursor", "frontier", "path", "marks", "labels"];

// Such as "In solve › walk ×3".
function describeCalls(step) {
  const runs = [];
  for (const { code } of openCalls(step)) {
    if (runs.at(-1)?.code === code) runs.at(-1).count++;
    else runs.push({ code, count: 1 });
  }
  const names = runs.map(
    ({ code, count }) => code.name.replace("<module>", code.file) + (count > 1 ? ` ×${count}` : ""),
  );
  return `In ${names.length > 5 ? "… › " : ""}${names.slice(-5).join(" › ")}`;
}

function variableRow(panel, names, className, step, before) {
  const isChanged =
    before && names.some((name) => before.variables.get(name) !== step.variables.get(name));
  return element(panel, "div", `variable ${className} ${isChanged ? "changed" : ""}`);
}

// Those that are drawn on the maze. Each name is a button that hides its layer.
function showDrawn(panel, layers, step, before, toggle) {
  const focused = panel.querySelector("button:focus")?.textContent;
  panel.replaceChildren();
  for (const layer of LISTING_ORDER.flatMap((style) =>
    layers.filter((each) => each.style === style),
  )) {
    const row = variableRow(panel, layer.names, `${layer.colour} ${layer.style}`, step, before);
    const button = element(row, "button", "name", layer.name);
    button.setAttribute("aria-pressed", !layer.isHidden);
    button.onclick = () => toggle(layer);
    if (layer.name === focused) button.focus({ preventScroll: true });
    showValue(element(row, "span", "content"), layer, step);
  }
  const isFocusLost = focused && !panel.contains(document.activeElement);
  if (isFocusLost) panel.focus({ preventScroll: true });
}

// The function's own come first, then its callers' and the globals, and then any matrices.
function showOthers(panel, layers, step, before) {
  const { locals, name: owner } = step.code;
  const isOwn = (name) => owner === "<module>" || locals.includes(name.split(/[. ]/)[0]);
  const rank = ([name, value]) => (rowsOf(value) ? 2 : isOwn(name) ? 0 : 1);
  panel.replaceChildren();
  for (const [name, value] of [...step.variables].sort((a, b) => rank(a) - rank(b))) {
    if (layers.some((layer) => layer.names.includes(name))) continue;
    const row = variableRow(panel, [name], isOwn(name) ? "plain" : "plain outer", step, before);
    element(row, "span", "name", name);
    element(row, "span", "content", written(value, 50));
  }
}

function showValue(content, layer, step) {
  const values = layer.names.map((name) => step.variables.get(name));
  if (layer.style !== "path" && layer.style !== "frontier") {
    content.append(values.map((value) => written(value, 110)).join(", "));
    return;
  }
  const texts =
    values[0]?.items.map((item) => writtenEntry(item)) ??
    layer.at(step).map(({ cell }) => `(${cell.join(", ")})`);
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
