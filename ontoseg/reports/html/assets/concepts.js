// A document's concepts: their hierarchy, their mentions, and the search among them.

const MOST_CHOICES = 40;

const folded = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "")
    .replaceAll("’", "'").replaceAll("œ", "oe").trim();

class Concepts {
  constructor({ concepts, readings, highlights }) {
    this.list = concepts.map((concept, number) => ({ ...concept, number, own: 0, total: 0 }));
    this.ofHighlight = highlights.map(([reading]) => this.list[readings[reading].concept]);
    for (const concept of this.ofHighlight) if (concept) concept.own++;
    for (const concept of this.list.filter((each) => each.own)) {
      for (const above of this.lineage(concept)) above.total += concept.own;
    }
  }

  // The concept and all above it, nearest first. A Set is safe against cycles.
  lineage(concept) {
    if (!concept.lineage) {
      concept.lineage = new Set([concept]);
      for (const below of concept.lineage) {
        for (const parent of below.parents) concept.lineage.add(this.list[parent]);
      }
    }
    return concept.lineage;
  }

  highlightsUnder(concept) {
    return this.ofHighlight.flatMap((own, n) => (own && this.lineage(own).has(concept) ? [n] : []));
  }

  // With no query, what the text names itself. With one, broader concepts too.
  search(query) {
    const wanted = folded(query);
    const names = (each) => (each.names ??= [each.label, ...each.synonyms].map(folded));
    const matches = (each) =>
      each.iri === query.trim() || (each.total && names(each).some((name) => name.includes(wanted)));
    const isExact = (each) => Boolean(wanted) && names(each).includes(wanted);
    return this.list
      .filter(wanted ? matches : (each) => each.own)
      .sort((a, b) => isExact(b) - isExact(a) || b.total - a.total)
      .slice(0, MOST_CHOICES);
  }
}

function conceptButton(concept, ...children) {
  const button = make("button", { title: "Show only this concept and those below it" });
  button.dataset.concept = concept.number;
  button.append(...(children.length ? children : [concept.label]));
  return button;
}
