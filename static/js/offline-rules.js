// This module finds articles in the offline copy of the rules, and opens the one that a link names.

const MOST_FOUND = 30;
const query = document.getElementById("find");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
const articles = [...document.querySelectorAll("#parts article")].map((element) => ({
  element,
  names: element.dataset.names.split("|").map(plain),
  text: ` ${plain(element.dataset.names + " " + element.textContent)}`,
}));

// A whole name comes first, then the start of one, then a name with the words, then any text.
function rankOf({ names, text }, typed) {
  const hasWords = (within) => typed.split(" ").every((word) => within.includes(` ${word}`));
  const tests = [names.includes(typed), names.some((name) => name.startsWith(typed)), hasWords(` ${names.join(" ")}`), hasWords(text)];
  return tests.indexOf(true);
}

function find() {
  const typed = plain(query.value);
  const ranked = typed ? articles.map((article) => ({ ...article, rank: rankOf(article, typed) })) : [];
  const found = ranked.filter(({ rank }) => rank >= 0).sort((one, other) => one.rank - other.rank);
  const shown = found.slice(0, MOST_FOUND).map(({ element }) => element.cloneNode(true));
  shown.forEach((clone) => clone.removeAttribute("id"));
  document.getElementById("found").replaceChildren(...shown);
  document.getElementById("parts").hidden = Boolean(typed);
  const count = found.length > MOST_FOUND ? `The first ${MOST_FOUND} of ${found.length}` : `${found.length} found`;
  document.getElementById("count").textContent = typed && (found.length ? count : "Nothing has those words. Try the start of one.");
}

function openAt(hash) {
  const place = document.getElementById(hash.slice(1).split("?")[0]);
  if (!place) return;
  query.value = "";
  find();
  place.closest("details")?.setAttribute("open", "");
  place.scrollIntoView();
}

// The other copies have no search box.
if (query) {
  query.addEventListener("input", find);
  query.addEventListener("keydown", ({ key }) => key === "Enter" && query.blur());
  addEventListener("hashchange", () => openAt(location.hash));
  // A link to the anchor that is in the address already changes nothing there.
  document.addEventListener("click", ({ target }) => target.hash === location.hash && openAt(target.hash));

  query.value = new URLSearchParams(new URLSearchParams(location.search).get("from")?.split("?")[1]).get("q") ?? "";
  find();
  openAt(location.hash);
}
