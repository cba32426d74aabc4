// The view lives in the address, so that Back, a reload and a bookmark all restore it.
{
  const FIRST_ROWS = 1000;  // laying out thousands takes seconds
  const one = selector => document.querySelector(selector);
  const all = selector => [...document.querySelectorAll(selector)];
  const body = one("#students tbody"), search = one("#search"), headers = all("#students th");
  const words = text => [...text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’ʼ]/gu, "")]
    .map(letter => PLAIN_LETTERS[letter] ?? letter).join("").split(/[^\p{L}\p{N}]+/u).filter(Boolean);
  const students = [...body.rows].map((row, place) => (
    { row, place, names: words(row.dataset.names).join(" "), tags: row.dataset.tags.split("|") }));
  let view, sorted = "", found = [];

  function restore() {
    view = new URLSearchParams(location.hash.slice(1));
    search.value = view.get("search") ?? "";
    draw();
  }

  function change(settings) {
    for (const [key, value] of Object.entries(settings)) value ? view.set(key, value) : view.delete(key);
    history.replaceState(null, "", `#${view}`);
    draw();
  }

  function draw() {
    sort(view.get("sort") ?? "");
    const show = view.get("show") ?? "", wanted = words(search.value);
    const most = view.has("all") ? Infinity : FIRST_ROWS;
    found = students.filter(({ names, tags }) =>
      (!show || tags.includes(show)) && wanted.every(word => names.includes(word)));
    const visible = new Set(found.slice(0, most));
    for (const student of students) student.row.hidden = !visible.has(student);
    for (const button of all("[data-show]")) button.setAttribute("aria-pressed", button.dataset.show === show);
    for (const note of all("[data-about]")) note.hidden = note.dataset.about !== show;
    one("#more").hidden = found.length <= most;
    one("#count").textContent = `${visible.size} of ${students.length} shown`;
  }

  // An order is a column's number, with a minus for descending. Blanks come last either way.
  function sort(order) {
    const column = Math.abs(parseInt(order) || 0), sign = order.startsWith("-") ? -1 : 1;
    if (order === sorted || !headers[column]) return;
    sorted = order;
    headers.forEach(header => header.removeAttribute("aria-sort"));
    if (order) headers[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const isNumber = headers[column].classList.contains("number");
    const compare = column && !isNumber ? new Intl.Collator().compare : (a, b) => a - b;
    for (const each of students) each.key = column ? each.row.cells[column].textContent.trim() : each.place;
    students.sort((a, b) =>
      (a.key === "") - (b.key === "") || sign * compare(a.key, b.key) || a.place - b.place);
    body.replaceChildren();
    body.append(...students.map(each => each.row));
  }

  // A student's page steps through the students shown here, and leads back to this view.
  function passView(event) {
    const link = event.target.closest("a");
    if (!link) return;
    const stems = found.map(each => each.row.querySelector("a")?.dataset.stem).filter(Boolean);
    link.hash = `${view}` && new URLSearchParams([...view, ["shown", stems.join("/")]]);
  }

  headers.forEach((header, column) => header.addEventListener("click", () =>
    change({ sort: sorted === `${column}` ? `-${column}` : `${column}` })));
  for (const button of all("[data-show]")) button.addEventListener("click", () => {
    change({ show: view.get("show") === button.dataset.show ? "" : button.dataset.show });
    if (one("#tools").getBoundingClientRect().top > innerHeight - 120) one("#filters").scrollIntoView();
  });
  one("#more-topics")?.addEventListener("click", ({ target }) =>
    target.setAttribute("aria-expanded", !one("#lesser").toggleAttribute("hidden")));
  one("#to-rates")?.addEventListener("click", event => {
    event.preventDefault();  // the address holds the view
    one("#rates").scrollIntoView();
  });
  one("#more").addEventListener("click", () => change({ all: "1" }));
  search.addEventListener("input", () => change({ search: search.value }));
  for (const type of ["pointerdown", "click"]) body.addEventListener(type, passView);
  addEventListener("hashchange", restore);
  restore();
}
