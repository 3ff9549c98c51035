// One document: its filter, its selection, and moving through it. Set up when first seen.

const READING_LINE = 70;

// The last of the nodes, in page order, that starts above the reading line.
function lastAbove(nodes) {
  const passed = nodes.findLast((node) => node.getBoundingClientRect().top <= READING_LINE);
  return passed ?? nodes[0];
}

class Reader {
  constructor(article) {
    const find = (selector) => article.querySelector(selector);
    this.article = article;
    this.data = JSON.parse(find("script").textContent);
    this.concepts = new Concepts(this.data);
    this.sections = all(".text section", article);
    this.links = all(".outline a", article);
    this.units = [];
    for (const node of all("[data-u]", article)) this.units[node.dataset.u] = node;
    this.marks = this.data.highlights.map(() => []);
    for (const mark of all("mark", article)) {
      for (const number of mark.dataset.h.split(" ")) this.marks[number].push(mark);
    }
    [this.input, this.status, this.choices] = ["input", ".status", ".choices"].map(find);
    [this.inspector, this.outline] = [".inspector", ".outline"].map(find);
    this.track = find(".track.filtered");
    this.matched = null;
    this.selection = null;
    if (matchMedia("(max-width: 68rem)").matches) find("details").open = false;
    article.addEventListener("click", (event) => this.onClick(event));
    this.input.addEventListener("input", () => this.offerChoices());
    this.input.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.choices.querySelector("button")?.click();
    });
    // Safari does not focus a button that is pressed, so the list would close under the pointer.
    this.choices.addEventListener("mousedown", (event) => event.preventDefault());
    this.offerChoices();
  }

  onClick(event) {
    const within = (selector) => event.target.closest(selector);
    if (within("[data-concept]")) {
      this.filter(this.concepts.list[within("[data-concept]").dataset.concept]);
    } else if (within("a[href^='#']")) {
      // In a notebook's frame, following the link would load the notebook itself.
      event.preventDefault();
      const target = within("a").getAttribute("href").slice(1);
      this.goTo(this.sections.find((section) => section.id === target));
    } else if (within(".map svg")) {
      const { left, width } = within("svg").getBoundingClientRect();
      const unit = Math.floor(((event.clientX - left) / width) * this.data.vectors.length);
      this.showUnit(this.units.findLastIndex((node, number) => node && number <= unit));
    } else if (within("[data-u]") && getSelection().isCollapsed) {
      const highlights = within("mark")?.dataset.h.split(" ").map(Number) ?? [];
      this.select(Number(within("[data-u]").dataset.u), highlights.sort((a, b) => a - b));
    }
  }

  offerChoices() {
    const items = this.concepts.search(this.input.value).map((concept) => {
      const total = make("small", {}, concept.total.toLocaleString("en"));
      return make("li", {}, conceptButton(concept, make("span", {}, concept.label), total));
    });
    const none = make("li", { className: "facts" }, "This text mentions no such concept.");
    this.choices.replaceChildren(...(items.length ? items : [none]));
  }

  // Show only what mentions the concept or one below it; with null, everything.
  filter(concept) {
    this.select(null);
    for (const node of all(".matched, .unmatched", this.article)) {
      node.classList.remove("matched", "unmatched");
    }
    this.matched = concept && this.concepts.highlightsUnder(concept);
    this.article.classList.toggle("filtering", Boolean(concept));
    this.input.value = "";
    this.input.blur();
    this.offerChoices();
    this.status.replaceChildren();
    if (concept) this.showMatches(concept);
  }

  showMatches(concept) {
    const units = new Set(this.matched.map((number) => this.data.highlights[number][1]));
    for (const mark of this.matched.flatMap((number) => this.marks[number])) mark.classList.add("matched");
    const sections = new Set([...units].map((unit) => this.sectionOf(unit)));
    this.sections.forEach((section, number) => {
      for (const node of [section, this.links[number]]) node.classList.toggle("unmatched", !sections.has(section));
    });
    const byUnit = this.article.classList.contains("numbered");
    if (byUnit) this.units.forEach((node, unit) => node.closest("p")?.classList.toggle("unmatched", !units.has(unit)));
    const where = byUnit ? counted(units.size, this.data.unit) : counted(sections.size, "segment");
    this.status.append(
      make("button", { className: "close", onclick: () => this.filter(null) }, "Clear"),
      make("b", {}, concept.label),
      `${counted(this.matched.length, "mention")} in ${where}`,
    );
    const [label, drawing, figure] = this.track.children;
    const places = new Set([...units].map((unit) => Math.round(((unit + 0.5) * 1000) / this.data.vectors.length)));
    label.textContent = concept.label;
    drawing.lastChild.setAttribute("d", [...places].map((x) => `M${x} 0v1`).join(""));
    figure.textContent = this.matched.length.toLocaleString("en");
    // The text has just shrunk, perhaps to well above where the reader was.
    if (this.article.getBoundingClientRect().top < 0) this.track.scrollIntoView();
    this.follow();
  }

  sectionOf(unit) {
    return this.sections.findLast((section) => section.dataset.first <= unit);
  }

  select(unit, highlights = []) {
    for (const node of this.selection?.nodes ?? []) node.classList.remove("selected");
    this.article.classList.toggle("inspecting", unit !== null);
    this.inspector.replaceChildren();
    this.selection = null;
    if (unit === null) return;
    for (const other of readers.values()) if (other !== this) other.select(null);
    const nodes = highlights.length ? this.marks[highlights[0]] : [this.units[unit]];
    for (const node of nodes) node.classList.add("selected");
    this.selection = { unit, highlight: highlights[0], nodes };
    this.inspector.append(
      make("button", { className: "close", onclick: () => this.select(null) }, "Close"),
      ...highlights.map((number) => highlightCard(this, number)),
      ...vectorCard(this, unit),
    );
  }

  showUnit(unit, highlights = []) {
    if (!this.units[unit]) return;
    if (this.units[unit].closest(".unmatched")) this.filter(null);
    this.select(unit, highlights);
    const [node] = this.selection.nodes;
    const { top, bottom } = node.getBoundingClientRect();
    const covered = getComputedStyle(this.inspector).position === "fixed" ? this.inspector.offsetHeight : 0;
    if (top < READING_LINE || bottom > innerHeight - covered) node.scrollIntoView({ block: "center" });
  }

  goTo(section) {
    if (section.matches(".unmatched")) this.filter(null);
    this.select(null);
    section.scrollIntoView();
    section.focus({ preventScroll: true });
    this.follow();
  }

  get shownSections() {
    return this.sections.filter((section) => !section.matches(".unmatched"));
  }

  // Mark in the outline the section that is being read.
  follow() {
    const link = this.links[this.sections.indexOf(lastAbove(this.shownSections))];
    if (!link || link === this.currentLink) return;
    this.currentLink?.removeAttribute("aria-current");
    (this.currentLink = link).setAttribute("aria-current", "true");
    this.outline.scrollTop = link.offsetTop - this.outline.clientHeight / 2;
  }

  stepSection(step) {
    const shown = this.shownSections;
    // The last sections cannot reach the top of the window, so the focus tells which is meant.
    const focused = shown.find((section) => section === document.activeElement && isInView(section));
    const from = focused ?? shown.findLast((section) => section.getBoundingClientRect().top <= READING_LINE);
    const next = shown[shown.indexOf(from) + step];
    if (next) this.goTo(next);
  }

  // Moves start from the selection while it is in view, and otherwise from the section being read.
  get origin() {
    if (this.selection && isInView(this.selection.nodes[0])) return this.selection;
    return { unit: Number(lastAbove(this.shownSections)?.dataset.first) - 0.5 };
  }

  stepUnit(step) {
    const { unit } = this.origin;
    const isNext = (node, number) => (number - unit) * step > 0 && node && !node.closest(".unmatched");
    this.showUnit(step > 0 ? this.units.findIndex(isNext) : this.units.findLastIndex(isNext));
  }

  stepHighlight(step) {
    const { unit, highlight = step > 0 ? -1 : Infinity } = this.origin;
    const unitOf = (number) => this.data.highlights[number][1];
    const inOrder = (this.matched ?? [...this.marks.keys()])
      .filter((number) => this.marks[number].length)
      .sort((a, b) => unitOf(a) - unitOf(b) || a - b);
    const isNext = (number) => (unitOf(number) - unit || number - highlight) * step > 0;
    const next = step > 0 ? inOrder.find(isNext) : inOrder.findLast(isNext);
    if (next !== undefined) this.showUnit(unitOf(next), [next]);
  }

  escape() {
    if (this.selection) this.select(null);
    else this.filter(null);
  }

  addVectors() {
    if (!this.hasVectors) this.units.forEach((node, unit) => node.after(vectorLine(this, unit)));
    this.hasVectors = true;
  }
}

function isInView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
