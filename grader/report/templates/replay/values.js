// The values of a trace: how they are written, and which cell, if any, each stands for.
// A value is a number, text as Python writes it, or { kind, label, items, leftOut }.

const BRACKETS = { list: "[]", tuple: "()", set: "{}", dict: "{}", object: "()" };
const ROW_AND_COLUMN = [
  ["row", "col"],
  ["row", "column"],
  ["r", "c"],
  ["i", "j"],
  ["x", "y"],
];

const isNumber = (value) => typeof value === "number";
const isScalar = (value) => typeof value !== "object";
const isSequence = (value) => value?.kind === "list" || value?.kind === "tuple";
const unquoted = (value) => String(value).replace(/^'(.*)'$/s, "$1");
const isSelf = (name) => /^self( \(.*\))?$/.test(name);
const sameCell = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];

function readValues(table) {
  const values = [];
  for (const entry of table) {
    if (!Array.isArray(entry)) values.push(entry);
    else {
      const [kind, label, items, leftOut] = entry;
      values.push({ kind, label, leftOut, items: items.map((index) => values[index]) });
    }
  }
  return values;
}

function pairsOf(value) {
  const count = Math.floor(value.items.length / 2);
  return Array.from({ length: count }, (_, n) => value.items.slice(2 * n, 2 * n + 2));
}

// In about `room` characters. Each level takes some, so no value can make this slow.
function written(value, room = 80) {
  if (isScalar(value)) return String(value);
  const { kind, label, items, leftOut } = value;
  if (kind === "alias") return `the same object as ${label}`;
  if (kind === "set" && !items.length) return "set()";
  if (isSequence(value) && cellOf(value)) room = Infinity; // half a cell says nothing
  // A node's parent, and its parent's parent, would crowd out the rest.
  const writtenPart = (part, left) =>
    kind === "object" && part.label === label ? `${label}(…)` : written(part, left);
  const hasKeys = kind === "dict" || kind === "object";
  const parts = [];
  for (const item of hasKeys ? pairsOf(value) : items) {
    if (room <= 0) break;
    const key = !hasKeys
      ? ""
      : kind === "dict"
        ? `${written(item[0], room - 4)}: `
        : `${unquoted(item[0])}=`;
    parts.push(key + writtenPart(hasKeys ? item[1] : item, room - key.length - 4));
    room -= parts.at(-1).length + 2;
  }
  if (leftOut || parts.length < items.length / (hasKeys ? 2 : 1)) parts.push("…");
  const [open, close] = BRACKETS[kind];
  const text =
    open + parts.join(", ") + (kind === "tuple" && items.length === 1 ? "," : "") + close;
  if (!label) return text;
  return open === "(" ? label + text : `${label}(${text})`;
}

// An entry of a frontier. Of a path, the end matters most.
function writtenEntry(value, levels = 1) {
  if (value.kind === "object" && cellOf(value))
    return `${value.label}(${cellOf(value).join(", ")})`;
  if (!isSequence(value) || value.label || cellOf(value)) return written(value, 30);
  const [open, close] = BRACKETS[value.kind];
  if (value.kind === "list" && value.items.length > 1 && value.items.every(cellOf))
    return `[…, ${written(value.items.at(-1))}]`;
  if (!levels || value.kind === "list" || value.items.length < 2 || value.items.length > 5)
    return written(value, 30);
  return open + value.items.map((item) => writtenEntry(item, 0)).join(", ") + close;
}

// (row, col), [row, col], or an object such as Point(row, col) or Node(position, parent).
function cellOf(value) {
  if (isSequence(value))
    return value.items.length === 2 && value.items.every(isNumber) ? value.items : null;
  if (value?.kind !== "object") return null;
  const fields = new Map(
    pairsOf(value).map(([name, each]) => [unquoted(name).replace(/^_/, ""), each]),
  );
  const collections = [...fields.values()].filter(
    (each) => !isScalar(each) && each.kind !== "object",
  );
  if (!collections.every(cellOf)) return null; // a solver that knows where it is, and much else
  const named = ROW_AND_COLUMN.map((names) => names.map((name) => fields.get(name)));
  return named.find((cell) => cell.every(isNumber)) ?? cellOf(collections[0]);
}

// An entry of a frontier: a cell, a path to one, (cell, parent), (cost, cell) or (row, col, steps).
function cellOfEntry(value, hasPriority) {
  if (cellOf(value) || !isSequence(value)) return cellOf(value);
  const { kind, items } = value;
  if (kind === "list" && items.every(cellOf)) return cellOf(items.at(-1));
  const rest = items.slice(hasPriority ? 1 : 0); // a priority may be a pair of numbers too
  const holder = rest.find(isSequence);
  const inner = cellOf(rest.find(cellOf) ?? holder?.items.at(holder.kind === "list" ? -1 : 0));
  const numbers = hasPriority ? items.filter(isNumber).slice(-2) : items.slice(0, 2);
  const spread = numbers.length === 2 && numbers.every(isNumber) ? numbers : null;
  return hasPriority ? (inner ?? spread) : (spread ?? inner);
}

// The rows of a matrix, which may be strings. Null if it is not one.
function rowsOf(value) {
  if (!isSequence(value) || !value.items.length) return null;
  const letters = (row) =>
    /^'/.test(row) ? [...unquoted(row)].map((letter) => `'${letter}'`) : null;
  const rows = value.items.map((row) =>
    isScalar(row) ? letters(row) : isSequence(row) && row.items,
  );
  return rows.every(Boolean) ? rows : null;
}

// The variables in view at each step. An object that is not a cell gives way to its attributes.
function readSteps(trace) {
  const values = readValues(trace.values);
  const functions = trace.functions.map(([name, file, , , locals]) => ({ name, file, locals }));
  const current = new Map();
  let calls = null;
  return trace.steps.map(([event, index, line, depth, printed, result, changes]) => {
    for (const [name, value] of Object.entries(changes)) {
      if (value < 0) current.delete(name);
      else current.set(name, values[value]);
    }
    const variables = new Map();
    for (const [name, value] of current) unpack(name, value, variables, 2);
    const step = {
      event,
      line,
      depth,
      printed,
      variables,
      code: functions[index],
      result: values[result],
    };
    while (calls && calls.depth >= depth + (event === "call" || calls.code !== step.code ? 0 : 1))
      calls = calls.caller;
    if (calls?.depth !== depth) calls = { depth, code: step.code, caller: calls, firstStep: step };
    // `ran` is the line of this call that has just finished.
    Object.assign(step, { calls, ran: calls.latest?.event === "line" ? calls.latest : null });
    calls.latest = step;
    return step;
  });
}

function unpack(name, value, variables, levels) {
  if (variables.size >= 100) return;
  const fields = value.kind === "object" && levels && !cellOf(value) ? pairsOf(value) : [];
  const collections = fields.filter(([, each]) => !isScalar(each));
  const isPrivate = ([field]) => unquoted(field).startsWith("_");
  const isWrapper =
    !isSelf(name) && collections.length === 1 && (fields.length === 1 || fields.every(isPrivate));
  if (isWrapper)
    unpack(name, collections[0][1], variables, levels - 1); // such as a Stack
  else if (!fields.length) variables.set(name, value);
  else
    for (const [field, each] of fields)
      unpack(`${name}.${unquoted(field)}`, each, variables, levels - 1);
}
