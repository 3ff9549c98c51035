// The page as a whole: which document is being read, the keys, and the vectors' switch.

const articles = all("article.document");
const readers = new Map();

function readerOf(article) {
  if (!readers.has(article)) readers.set(article, new Reader(article));
  if (document.body.classList.contains("with-vectors")) readers.get(article).addVectors();
  return readers.get(article);
}

function currentReader() {
  const selecting = [...readers.values()].find(({ selection }) => selection && isInView(selection.nodes[0]));
  const focused = document.activeElement.closest("article");
  return selecting ?? readerOf(focused && isInView(focused) ? focused : lastAbove(articles));
}

function showVectors(isOn) {
  document.body.classList.toggle("with-vectors", isOn);
  for (const article of readers.keys()) readerOf(article);
}

const KEYS = {
  j: (reader) => reader.stepSection(1),
  k: (reader) => reader.stepSection(-1),
  n: (reader) => reader.stepHighlight(1),
  p: (reader) => reader.stepHighlight(-1),
  s: (reader) => reader.stepUnit(1),
  a: (reader) => reader.stepUnit(-1),
  "/": (reader) => reader.input.focus(),
  "?": () => byId("keys").togglePopover(),
  Escape: (reader) => reader.escape(),
};

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, select") && event.key !== "Escape";
  const isClosingKeys = event.key === "Escape" && byId("keys").matches(":popover-open");
  if (isTyping || isClosingKeys || event.ctrlKey || event.metaKey || event.altKey) return;
  if (Object.hasOwn(KEYS, event.key)) {
    event.preventDefault();
    KEYS[event.key](currentReader());
  }
});

addEventListener("scroll", () => {
  const article = lastAbove(articles);
  byId("documents").selectedIndex = articles.indexOf(article);
  readerOf(article).follow();
});

addEventListener("beforeprint", () => {
  for (const article of articles) readerOf(article).outline.firstElementChild.open = true;
});

const arrivals = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) readerOf(target).follow();
});
for (const article of articles) arrivals.observe(article);

const startsWithVectors = "vectors" in articles[0].dataset;
toggleButton(byId("vectors"), startsWithVectors, showVectors);
showVectors(startsWithVectors);
readerOf(articles[0]);
