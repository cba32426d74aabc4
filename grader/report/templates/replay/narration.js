// The sentences that say what each step did.

// What the line that has just run did, if that can be told.
function whatItDid(before, step, listing) {
  const line = listing.numberOf(before);
  const test = listing.outcomeOfTest(before, step);
  if (test) return `The test on line ${line} was ${test}. `;
  const changes = [...step.variables]
    .filter(([name, value]) => before.variables.get(name) !== value)
    .slice(0, 3)
    .map(([name, value]) => describeChange(name, before.variables.get(name), value));
  return changes.length ? `Line ${line} ${changes.join(", and ")}. ` : "";
}

function whatComesNext(step, isLast, listing) {
  const [name, line] = [step.code.name, listing.numberOf(step)];
  const result = written(step.result ?? "", 50);
  return {
    call: `${name} is called. `,
    line: `Line ${line} runs next. `,
    return: name === "<module>" ? "The program ends. " : `${name} returns ${result}. `,
    yield: `${name} yields ${result}. `,
    raise: isLast ? `Line ${line} stops with ` : `Line ${line} raises ${result}, which is caught. `,
  }[step.event];
}

function howItEnds({ trace, message, verdict }) {
  if (trace.repeats_from !== null) {
    return `${message} From here it repeats what it did from step ${trace.repeats_from + 1}.`;
  }
  if (trace.is_endless) return `${message} The replay stops here, but the code goes on.`;
  const gap = trace.is_cut ? " Many steps before this one were not recorded." : "";
  return (message || (verdict === "passed" ? "That is right." : "")).replace(/[^.?]$/, "$&.") + gap;
}

// As a tutor would say it: "added (0, 1) to stack".
function describeChange(name, before, after) {
  const [oldRows, newRows] = [rowsOf(before), rowsOf(after)];
  if (oldRows && newRows && oldRows.length === newRows.length && after.items[0].kind === "list") {
    const cells = newRows.flatMap((row, r) =>
      row.flatMap((value, c) =>
        value === oldRows[r][c] ? [] : [`${name}[${r}][${c}] to ${written(value, 20)}`],
      ),
    );
    if (cells.length === 1) return `set ${cells[0]}`;
  }
  if (
    before?.kind &&
    before.kind === after.kind &&
    !["tuple", "object", "alias"].includes(after.kind)
  ) {
    if (after.kind === "dict") {
      const old = new Map(pairsOf(before));
      const changed = pairsOf(after).filter(([key, value]) => old.get(key) !== value);
      if (changed.length === 1)
        return `set ${name}[${written(changed[0][0], 20)}] to ${written(changed[0][1], 30)}`;
    }
    const [added, removed] = [
      without(after.items, before.items),
      without(before.items, after.items),
    ];
    if (added.length === 1 && !removed.length) return `added ${writtenEntry(added[0])} to ${name}`;
    if (removed.length === 1 && !added.length)
      return `took ${writtenEntry(removed[0])} from ${name}`;
  }
  return `set ${name} to ${written(after, 30)}`;
}

function without(items, others) {
  const rest = [...items];
  for (const other of others) if (rest.includes(other)) rest.splice(rest.indexOf(other), 1);
  return rest;
}
