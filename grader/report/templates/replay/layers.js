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
  const layers = usage.pairs.map(pairLayer).filter((layer) => steps.some(layer.at));
  for (const [name, values] of [...history].slice(0, 100)) {
    const layer = layerOf(name, [...values], usage, scene, given);
    if (layer) layers.push({ ...layer, name, names: [name], at: readingWith(layer.read, name) });
  }
  return [...layers, ...recursionLayers(steps, layers)];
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
  const find = (pattern) => [...code.matchAll(new RegExp(pattern, "g"))].map((match) => match.slice(1));
  const indexed = find(String.raw`\[(${NAME})${PLUS}(?:\]\[|, ?)(${NAME})${PLUS}\]`);
  const tuples = find(String.raw`(for |\w)?\((${NAME})${PLUS}, ?(${NAME})${PLUS}\)`);
  const pairs = [];
  for (const pair of [...indexed, ...tuples.filter(([before]) => !before).map((each) => each.slice(1))]) {
    if (!pairs.some((other) => pair.every((name) => other.includes(name)))) pairs.push(pair);
  }
  // With `@` for a variable's name. That of an attribute will do: `self.stack` is also `stack`.
  const has = (name, pattern) => {
    const word = name.split(".").at(-1).replace(/[^\w\u0080-\uffff]/g, "");
    return new RegExp(pattern.replaceAll("@", String.raw`(?:^|[^\w])${word}\b`)).test(code);
  };
  const isListed = (a, b) => code.includes(`${a}, ${b}`) || code.includes(`${a},${b}`);
  // Code that writes `x, y = cell` and `maze[y][x]` has the column first in its cells.
  const isSwapped = indexed.some(([row, col]) => isListed(col, row)) && !indexed.some(([row, col]) => isListed(row, col));
  return { pairs: pairs.slice(0, 12), has, orient: (cell) => (cell && isSwapped ? [cell[1], cell[0]] : cell) };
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
  if (mostly(cellOf)) return cursorLayer(name, filled, usage, scene);
  if (mostly((value) => value.kind === "dict" && cellOfEntry(value.items[0]))) return dictLayer(usage);
  const hasPriority = usage.has(name, "heap(?:push|pop)(?:\\(self)?@|@ ?= ?[\\w.]*PriorityQueue");
  const holdsCells = (value) => value.kind !== "object" && value.items.every((item) => cellOfEntry(item, hasPriority));
  return mostly(holdsCells) ? collectionLayer(name, filled.filter(holdsCells), usage, hasPriority) : null;
}

// On a maze two cells wide, a list of [row, col] has the shape of a matrix; its use tells them apart.
function isMatrix(name, values, usage, { height, width }) {
  const matrices = values.map(rowsOf).filter(Boolean);
  if (!matrices.length || values.some((value) => value.items[0].kind === "tuple" && cellOfEntry(value.items[0]) && value.kind === "list")) return false;
  if (usage.has(name, String.raw`@\[(?:[^[\]]|\[\w+\])+\]\[[A-Za-z_]`)) return true;
  const fits = (rows) => rows.length === height && rows.every((row) => row.length === width && row.every(isScalar));
  return width === 2 ? matrices.every(fits) && !usage.has(name, "@\\.(?:append|pop)") : matrices.some(fits);
}

// It shows what has been written since the matrix was made: marks, distances, or parents.
function matrixLayer(values, { maze, height, width }, given) {
  const matrices = values.map(rowsOf).filter(Boolean);
  const first = matrices.find((rows) => rows.length >= height) ?? matrices[0];
  const border = Number(first.length === height + 2 && first[0].length === width + 2);
  const entries = (rows) => rows.flatMap((row, r) => row.map((value, c) => ({ value, r, c, cell: [r - border, c - border] })));
  const onOpenCells = entries(first).filter(({ cell }) => maze[cell[0]]?.[cell[1]] === 0);
  const isFresh = given.includes(values[0]) || new Set(onOpenCells.map((each) => each.value)).size <= 1;
  const isWritten = ({ value, r, c }) => (isFresh ? value !== (first[r]?.[c] ?? first[0][0]) : !BLANKS.includes(value));
  const read = (value) => rowsOf(value) && entries(rowsOf(value)).filter(isWritten).map((each) => labelled(each.cell, each.value));
  const all = values.flatMap((value) => read(value) ?? []);
  if (!all.length) return null;
  const isOneMark = all.every(({ text }) => text === "True");
  return { style: isOneMark ? "marks" : "labels", read, isTinted: given.includes(values[0]) };
}

function labelled(cell, value, orient = (each) => each) {
  const towards = orient(cellOf(value));
  if (towards) return { cell, towards };
  const text = isSequence(value) && value.items.every(cellOf) ? `[${value.items.length}]` : unquoted(written(value, 6));
  return { cell, text: text.replace(/\.0$/, "").replace(/^inf$/, "∞").slice(0, 9) };
}

function dictLayer({ orient }) {
  const entry = ([key, value]) => cellOfEntry(key) && labelled(orient(cellOfEntry(key)), value === "None" ? "·" : value, orient);
  return { style: "labels", read: (value) => (value.kind === "dict" ? pairsOf(value).map(entry).filter(Boolean) : null) };
}

function cursorLayer(name, values, { has, orient }, scene) {
  const cells = values.map(cellOf).filter(Boolean).map(orient);
  const isAnEnd = /^(self\.)?(start|end|goal)/.test(name) && [scene.start, scene.end].some((end) => cells.every((cell) => sameCell(cell, end)));
  const isMove = has(name, String.raw`\+@\[0\]`) && cells.every(isUnitStep) && !has(name, String.raw`@\[0\] ?\+`);
  const isRow = values[0].kind === "list" && !has(name, String.raw`@\[0\]|=@ ?\n|==@|@ ==`);
  const isSize = cells.every((cell) => sameCell(cell, [scene.height, scene.width]));
  if (isAnEnd || isMove || isRow || isSize) return null;
  return { style: "cursor", read: (value) => cellOf(value) && [{ cell: orient(cellOf(value)) }] };
}

const isUnitStep = (cell) => cell.every((n) => Math.abs(n) <= 1);

function collectionLayer(name, values, { has, orient }, hasPriority) {
  const entry = (item, index) => ({
    cell: orient(cellOfEntry(item, hasPriority)),
    text: String(hasPriority && isScalar(item.items?.[0]) ? item.items[0] : index).slice(0, 5),
  });
  const read = (value) => (isScalar(value) || value.kind === "alias" ? null : value.items.map(entry).filter(({ cell }) => cell));
  const lists = values.map((value) => read(value).map(({ cell }) => cell));
  const isMoves = lists.length === 1 && lists[0].every(isUnitStep) && lists[0].flat().includes(-1) && !lists[0].some((cell) => sameCell(cell, [0, 0]));
  if (isMoves) return null;
  const isQueue = has(name, String.raw`@\.(?:popleft\(|pop\(0|get\(|dequeue\()`);
  const isStack = !isQueue && has(name, String.raw`@\.pop\(\)`) && !has(name, String.raw`@\.(?:appendleft|insert)`);
  const ends = hasPriority ? "heap" : isQueue ? "queue" : isStack ? "stack" : "";
  const isLookedUp = has(name, String.raw`(?:if|and|or|while) (?:(?! for ).)* in(?: self)?@`);
  const isReturned = has(name, "return(?: self)?@");
  if (values[0].kind === "set" || (isLookedUp && !ends && !isReturned)) return { style: "marks", read };
  const isWalk = (cells) => cells.slice(1).every((cell, n) => isUnitStep([cell[0] - cells[n][0], cell[1] - cells[n][1]]));
  const isPlain = values.every((value) => value.items.every(cellOf));
  const isPath = isPlain && !isQueue && !hasPriority && (isReturned || (lists.every(isWalk) && lists.some((cells) => cells.length > 1) && (isStack || /path|route|way|trail/i.test(name))));
  return { style: isPath ? "path" : "frontier", read, ends };
}

// A recursive search has no stack of its own: the open calls are its stack.
function recursionLayers(steps, layers) {
  const cursors = layers.filter((layer) => layer.style === "cursor");
  const cellOfCall = ({ firstStep, code }) => {
    const own = cursors.filter((layer) => layer.names.every((name) => code.locals.includes(name)));
    const position = (layer) => code.locals.indexOf(layer.names[0]);
    return own.sort((a, b) => position(a) - position(b)).map((layer) => layer.at(firstStep)).find(Boolean)?.[0].cell;
  };
  const recursive = new Set(steps.filter(({ calls }) => calls.caller?.code === calls.code).map(({ code }) => code));
  for (const call of new Set(steps.map(({ calls }) => calls))) call.cell = recursive.has(call.code) && cellOfCall(call);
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
  const isGrid = rows?.length === height && rows.every((row) => row.length === width) && last.result.items[0].kind !== "tuple";
  const cells = last.result?.items?.map(cellOf) ?? [];
  const isPath = !isGrid && isSequence(last.result) && cells.length && cells.every(Boolean);
  if (last.event !== "return" || !isPath) return [];
  const marks = cells.map((cell, index) => ({ cell, text: String(index) }));
  return [{ name: "returned", names: [], style: "path", at: (step) => (step === last ? marks : null) }];
}
