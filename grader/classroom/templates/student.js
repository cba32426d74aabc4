// The class report passes its search, filter and order in the address, with the students it showed.
{
  const nav = document.querySelector("#walk"), view = new URLSearchParams(location.hash.slice(1));
  const shown = (view.get("shown") ?? "").split("/");
  const place = shown.indexOf(decodeURIComponent(nav.dataset.student));
  if (place >= 0) {
    nav.querySelector("#place").textContent = `${place + 1} of ${shown.length}`;
    for (const [rel, student] of [["prev", shown[place - 1]], ["next", shown[place + 1]]]) {
      const link = nav.querySelector(`[rel=${rel}]`);
      if (student) link.href = `${encodeURIComponent(student)}.html${location.hash}`;
      else link.removeAttribute("href");
    }
    view.delete("shown");
    nav.querySelector("#back").hash = view;
  }
}
