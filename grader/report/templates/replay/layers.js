// Works out which variables can be drawn on the maze, from their values and how the code uses them.
//
// A layer is { name, style, at(step) }. `at` gives a list of { cell, text, towards }, or nothing
// while the variable is out of view. The styles: "cursor" is one cell; "path" is a walk;
// "frontier" is a stack, queue or heap; "marks" is a set; "labels" is a value for each cell.

const NAME = String.raw`[A-Za-z_\u0080-\uffff][\w.\u0080-\uffff]*`;
const PLUS = String.raw`(?: ?[+-] ?[\w.[\]]+)?`; // the `+ 1` or `+ dr[k]` of a neighbour
const BLANKS = [0, "0.0", "False", "None"];

function findLayers(steps, source, scene) {
  const history = new Map();
  for (const step of steps) {
    for (const [name, value] of step.variables) {
      if (!history.has(name)) history.set(name, new Set());
      history.get(name).add(value);
    }
  }
  const usage = readUsage(source);
  const given = [...steps[0].variables.values()];
  const found = usage.pairs.map(pairLayer);
  for (const [name, values] of [...history].slice(0, 100)) {
    const layer = layerOf(name, [...values], usage, scene, given);
    if (layer) found.push({ ...layer, name, names: [name], at: readingWith(layer.read, name) });
  }
  const isCopy = (layer, index) =>
    found.slice(0, index).some((other) => alwaysEquals(layer, other, steps));
  const layers = found.filter(
    (layer, index) =>
      steps.some(layer.at) && !isCopy(layer, index) && !isFixture(layer, steps, scene),
  );
  // Of several sets, the one that is still growing late in the search gets to tint its cells.
  const lastChange = (layer) =>
    steps.findLastIndex(
      (step, n) => n && layer.at(step) && layer.at(step) !== layer.at(steps[n - 1]),
    );
  const sets = layers
    .filter(({ style }) => style === "marks")
    .sort((a, b) => lastChange(b) - lastChange(a));
  return [
    ...layers.filter((layer) => !sets.includes(layer)),
    ...sets,
    ...recursionLayers(steps, layers),
  ];
}

// As `self.grid` does `maze`.
function alwaysEquals(layer, other, steps) {
  const [mine, theirs] = [layer.name, other.name];
  return (
    layer.style === "labels" &&
    steps.every(
      ({ variables }) => !variables.has(mine) || variables.get(mine) === variables.get(theirs),
    )
  );
}

// A pair of numbers that never changes, and is the start, the end or the size of the maze.
function isFixture(layer, steps, { start, end, height, width }) {
  if (layer.style !== "cursor") return false;
  const cells = steps
    .map(layer.at)
    .filter(Boolean)
    .map(([{ cell }]) => cell);
  const isAlways = (fixed) => cells.every((cell) => sameCell(cell, fixed));
  const isNamedForAnEnd =
    layer.at(steps[0]) || /^(\w+\.)?(s|begin|origin|e|goal)/i.test(layer.name);
  return isAlways([height, width]) || (isAlways(start) ? isNamedForAnEnd : isAlways(end));
}

function readingWith(read, name) {
  const known = new Map();
  return ({ variables }) => {
    const value = variables.get(name);
    if (!known.has(value)) known.set(value, value === undefined ? null : read(value));
    return known.get(value);
  };
}

function readUsage(source) {
  const code = source.replace(/#.*/g, "").replace(/[ \t]+/g, " ");
  const find = (pattern) =>
    [...code.matchAll(new RegExp(pattern, "g"))].map((match) => match.slice(1));
  const indexed = find(String.raw`\[(${NAME})${PLUS}(?:\]\[|, ?)(${NAME})${PLUS}\]`);
  const tuples = find(String.raw`(for |\w)?\((${NAME})${PLUS}, ?(${NAME})${PLUS}\)`);
  const pairs = [];
  for (const pair of [
    ...indexed,
    ...tuples.filter(([before]) => !before).map((each) => each.slice(1)),
  ]) {
    if (!pairs.some((other) => pair.every((name) => other.includes(name)))) pairs.push(pair);
  }
  // With `@` for a variable's name. That of an attribute will do: `self.stack` is also `stack`.
  const has = (name, pattern) => {
    const word = name
      .split(".")
      .at(-1)
      .replace(/[^\w\u0080-\uffff]/g, "");
    return new RegExp(pattern.replaceAll("@", String.raw`(?:^|[^\w])${word}\b`)).test(code);
  };
  const isListed = (a, b) => code.includes(`${a}, ${b}`) || code.includes(`${a},${b}`);
  // Code that writes `x, y = cell` and `maze[y][x]` has the column first in its cells.
  const isSwapped =
    indexed.some(([row, col]) => isListed(col, row)) &&
    !indexed.some(([row, col]) => isListed(row, col));
  return {
    pairs: pairs.slice(0, 12),
    has,
    orient: (cell) => (cell && isSwapped ? [cell[1], cell[0]] : cell),
  };
}

function pairLayer(names) {
  const at = ({ variables }) => {
    const cell = names.map((name) => variables.get(name));
    return cell.every(isNumber) ? [{ cell }] : null;
  };
  return { name: names.join(", "), names, style: "cursor", at };
}

function layerOf(name, values, usage, scene, given) {
  const filled = values.filter((value) => !isScalar(value) && value.items.length);
  const mostly = (test) => filled.filter(test).length * 2 > filled.length;
  if (isMatrix(name, filled, usage, scene)) return matrixLayer(filled, scene, given);
  if (mostly(cellOf)) return cursorLayer(name, filled, usage);
  if (mostly((value) => value.kind === "dict" && cellOfEntry(value.items[0])))
    return dictLayer(filled, usage);
  if (filled.length === 1 && given.includes(filled[0]) && values.length === 1) return null; // the goals, or a table of moves
  const hasPriority =
    /heap/i.test(name) || usage.has(name, "heap(?:push|pop)(?:\\(self)?@|@ ?= ?[\\w.]*Priority");
  // [1, 0, 2] could be a row of anything, unless it is taken off a stack or a queue.
  const mayBeARow = (item) =>
    item.kind === "list" &&
    item.items.length > 2 &&
    item.items.every(isNumber) &&
    !usage.has(name, "@\\.(?:pop|get)");
  const holdsCells = (value) =>
    value.kind !== "object" &&
    value.items.every((item) => cellOfEntry(item, hasPriority) && !mayBeARow(item));
  return mostly(holdsCells)
    ? collectionLayer(name, filled.filter(holdsCells), usage, hasPriority)
    : null;
}

// On a maze two cells wide, a list of [row, col] has the shape of a matrix; its use tells them apart.
function isMatrix(name, values, usage, { height, width }) {
  const matrices = values.map(rowsOf).filter(Boolean);
  if (
    !matrices.length ||
    values.some(({ kind, items }) => kind === "list" && items[0].kind === "tuple")
  )
    return false;
  if (usage.has(name, String.raw`@\[(?:[^[\]]|\[\w+\])+\]\[[A-Za-z_]`)) return true;
  if (usage.has(name, "@\\.(?:pop|get)")) return false;
  const fits = (rows) =>
    rows.length === height && rows.every((row) => row.length === width && row.every(isScalar));
  return width === 2 ? matrices.every(fits) && !usage.has(name, "@\\.append") : matrices.some(fits);
}

// It shows what has been written since the matrix was made: marks, distances, or parents.
function matrixLayer(values, { maze, height, width }, given) {
  const matrices = values.map(rowsOf).filter(Boolean);
  const first = matrices.find((rows) => rows.length >= height) ?? matrices[0];
  const border = Number(first.length === height + 2 && first[0].length === width + 2);
  const entries = (rows) =>
    rows.flatMap((row, r) =>
      row.map((value, c) => ({ value, r, c, cell: [r - border, c - border] })),
    );
  const onOpenCells = entries(first).filter(({ cell }) => maze[cell[0]]?.[cell[1]] === 0);
  const isFresh =
    given.includes(values[0]) || new Set(onOpenCells.map((each) => each.value)).size <= 1;
  const isWritten = ({ value, r, c }) =>
    isFresh ? value !== (first[r]?.[c] ?? first[0][0]) : !BLANKS.includes(value);
  const read = (value) =>
    rowsOf(value) &&
    entries(rowsOf(value))
      .filter(isWritten)
      .map((each) => labelled(each.cell, each.value));
  const all = values.flatMap((value) => read(value) ?? []);
  return all.length
    ? { style: styleOfLabels(all), read, isTinted: given.includes(values[0]) }
    : null;
}

const styleOfLabels = (marks) =>
  marks.every(({ text }) => text === "True" || text === "") ? "marks" : "labels";

function labelled(cell, value, orient = (each) => each) {
  const towards = orient(
    cellOf(value) ?? (value.kind === "tuple" ? cellOf(value.items.find(cellOf)) : null),
  );
  if (towards) return { cell, towards };
  if (!isScalar(value)) return { cell, text: "" }; // a whole path would not fit
  const text = unquoted(value);
  return { cell, text: text.replace(/\.0$/, "").replace(/^inf$/, "∞").slice(0, 9) };
}

function dictLayer(values, { orient }) {
  const entry = ([key, value]) =>
    cellOfEntry(key) && labelled(orient(cellOfEntry(key)), value === "None" ? "·" : value, orient);
  const read = (value) =>
    value.kind === "dict" ? pairsOf(value).map(entry).filter(Boolean) : null;
  return { style: styleOfLabels(values.flatMap((value) => read(value) ?? [])), read };
}

function cursorLayer(name, values, { has, orient }) {
  const cells = values.map(cellOf).filter(Boolean).map(orient);
  const isAdded = has(name, String.raw`\+@\[0\]`) && !has(name, String.raw`@\[0\] ?\+`);
  const isMove =
    cells.every(isUnitStep) &&
    (isAdded || has(name, String.raw`for@ in (?:[[(]+-?\d|[A-Z_]{3})`) || /[A-Z]{2}$/.test(name));
  const isBeingMade = isSelf(name) && !has("self", String.raw`@\.\w+ ?[+-]=`);
  const isRow = values[0].kind === "list" && !has(name, String.raw`@\[0\]|=@ ?\n|==@|@ ==`);
  if (isMove || isBeingMade || isRow) return null;
  return { style: "cursor", read: (value) => cellOf(value) && [{ cell: orient(cellOf(value)) }] };
}

const firstScalar = (value) => (isScalar(value) ? value : firstScalar(value.items[0]));
const isUnitStep = (cell) => cell.every((n) => Math.abs(n) <= 1);

function collectionLayer(name, values, { has, orient }, hasPriority) {
  const isReversed = !hasPriority && growsAtItsStart(values);
  const entry = (item, index, items) => {
    const priority = hasPriority && !cellOf(item) ? firstScalar(item) : null;
    const place = isReversed ? items.length - 1 - index : index;
    return {
      cell: orient(cellOfEntry(item, hasPriority)),
      text: String(priority ?? place).slice(0, 5),
    };
  };
  const read = (value) =>
    isScalar(value) || value.kind === "alias"
      ? null
      : value.items.map(entry).filter(({ cell }) => cell);
  const lists = values.map((value) => read(value).map(({ cell }) => cell));
  const isMoves =
    lists.length === 1 &&
    lists[0].every(isUnitStep) &&
    lists[0].flat().includes(-1) &&
    !lists[0].some((cell) => sameCell(cell, [0, 0]));
  if (isMoves) return null;
  const popsFirst = has(name, String.raw`@\.(?:popleft\(|pop\(0)`);
  const popsLast = has(name, String.raw`@\.pop\(\)`);
  const isQueue =
    (isReversed ? popsLast : popsFirst) || has(name, String.raw`@\.(?:get|dequeue)\(`);
  const isStack = !isQueue && (popsFirst || popsLast);
  const ends = hasPriority ? "heap" : isQueue ? "queue" : isStack ? "stack" : "";
  const isLookedUp = has(
    name,
    String.raw`\b(?:if|elif|while|return) (?:(?! for ).)* in(?: self)?@`,
  );
  const isReturned = has(name, String.raw`return(?: self)?@(?! ?[=!]|\.(?!copy)|\[-?\d)`);
  if (values[0].kind === "set" || (isLookedUp && !ends && !isReturned))
    return { style: "marks", read };
  const isWalk = (cells) =>
    cells.slice(1).every((cell, n) => isUnitStep([cell[0] - cells[n][0], cell[1] - cells[n][1]]));
  const isPlain = values.every((value) => value.items.every(cellOf));
  const isNamedForOne = /path|route|way|trail/i.test(name);
  const isPath =
    isPlain &&
    !isQueue &&
    !hasPriority &&
    (isReturned || isNamedForOne || (isStack && lists.every(isWalk)));
  return { style: isPath ? "path" : "frontier", read, ends, isReversed };
}

// As with `insert(0, cell)` and `appendleft`. The values are in the order in which they appeared.
function growsAtItsStart(values) {
  const endsWith = (long, short) => short.every((item, n) => item === long[n + 1]);
  return values.some(({ items }, n) => {
    const before = values[n - 1]?.items;
    return before?.length === items.length - 1 && items[0] !== before[0] && endsWith(items, before);
  });
}

// A recursive search has no stack of its own: the open calls are its stack.
function recursionLayers(steps, layers) {
  const cursors = layers.filter((layer) => layer.style === "cursor");
  const cellOfCall = ({ firstStep, code }) => {
    const own = cursors.filter((layer) => layer.names.every((name) => code.locals.includes(name)));
    const position = (layer) => code.locals.indexOf(layer.names[0]);
    return own
      .sort((a, b) => position(a) - position(b))
      .map((layer) => layer.at(firstStep))
      .find(Boolean)?.[0].cell;
  };
  const recursive = new Set(
    steps.filter(({ calls }) => calls.caller?.code === calls.code).map(({ code }) => code),
  );
  for (const call of new Set(steps.map(({ calls }) => calls)))
    call.cell = recursive.has(call.code) && cellOfCall(call);
  return [...recursive].slice(0, 2).map((code) => ({
    name: `calls of ${code.name}`,
    names: [],
    style: "path",
    ends: "stack",
    at(step) {
      const open = openCalls(step).filter((call) => call.code === code && call.cell);
      return open.length ? open.map(({ cell }, index) => ({ cell, text: String(index) })) : null;
    },
  }));
}

function openCalls(step) {
  const calls = [];
  for (let call = step.calls; call; call = call.caller) calls.push(call);
  return calls.reverse();
}

// The answer, drawn on the last step if it is a path or a matrix.
function answerLayer(last, { height, width }) {
  const rows = rowsOf(last.result);
  const isGrid =
    rows?.length === height &&
    rows.every((row) => row.length === width) &&
    last.result.items[0].kind !== "tuple";
  const cells = last.result?.items?.map(cellOf) ?? [];
  const isPath = !isGrid && isSequence(last.result) && cells.length && cells.every(Boolean);
  if (last.event !== "return" || !isPath) return [];
  const marks = cells.map((cell, index) => ({ cell, text: String(index) }));
  return [
    { name: "returned", names: [], style: "path", at: (step) => (step === last ? marks : null) },
  ];
}
