// The student's code, with the current line lit.

const textOf = (line) => line.lastChild.textContent;
const indentOf = (line) => textOf(line).search(/\S|$/);

class Listing {
  constructor(box) {
    const lines = [...box.querySelectorAll("[data-line]")];
    this.box = box;
    this.lines = new Map(lines.map((line) => [`${line.dataset.file}:${line.dataset.line}`, line]));
    this.source = lines.map(textOf).join("\n");
    for (const line of lines) line.style.setProperty("--indent", indentOf(line));
  }

  lineOf(step) {
    return this.lines.get(`${step.code.file}:${step.line}`);
  }

  // In a notebook, it is counted within the cell.
  numberOf(step) {
    return this.lineOf(step)?.firstChild.textContent ?? step.line;
  }

  // An `if` or a `while` was true if the next line to run is in its block.
  outcomeOfTest(before, step) {
    const header = this.lineOf(before);
    if (!header || !/^\s*(if|elif|while)\b[^#]*:\s*(#.*)?$/.test(textOf(header))) return "";
    const isInBlock = (line) => indentOf(line) > indentOf(header) || /^\s*(#|$)/.test(textOf(line));
    let line = header.nextElementSibling;
    for (; line?.dataset.line && isInBlock(line); line = line.nextElementSibling) {
      if (line === this.lineOf(step)) return "true";
    }
    return "false";
  }

  show(step, before) {
    const [line, box] = [this.lineOf(step), this.box];
    for (const lit of box.querySelectorAll(".now, .just-ran")) lit.className = "";
    if (before) this.lineOf(before)?.classList.add("just-ran");
    if (!line) return;
    line.className = "now";
    // Only the listing scrolls: scrollIntoView would move the page too.
    const offset = line.offsetTop - box.scrollTop;
    const isNearAnEdge = offset < 40 || offset + line.offsetHeight > box.clientHeight - 40;
    if (isNearAnEdge) box.scrollTop = line.offsetTop - box.clientHeight / 3;
  }
}
