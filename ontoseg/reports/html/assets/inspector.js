// The details of a mention and of its sentence.

const joined = (nodes, separator) => nodes.flatMap((node) => [separator, node]).slice(1);

function iriNode(iri) {
  if (!/^https?:\/\//i.test(iri)) return make("span", { className: "iri" }, iri);
  return make("a", { className: "iri", href: iri, target: "_blank", rel: "noopener noreferrer" }, iri);
}

function definitionList(rows) {
  const filled = rows.filter(([, ...values]) => values.some(Boolean));
  const nodes = filled.flatMap(([name, ...values]) => [make("dt", {}, name), make("dd", {}, ...values)]);
  return make("dl", {}, ...nodes);
}

function highlightCard({ data, concepts }, number) {
  const [reading, , place] = data.highlights[number];
  const { rule, label, others } = data.readings[reading];
  const concept = concepts.ofHighlight[number];
  const card = make("div", { className: "reading" });
  if (!concept) {
    card.append(make("h2", {}, rule), definitionList([["Made by", "a written rule"], ["Place", data.places[place]]]));
    return card;
  }
  const buttons = (some) => joined(some.map((each) => conceptButton(each)), ", ");
  card.append(
    make("h2", {}, conceptButton(concept)),
    make("small", {}, `${concept.kind} · ${counted(concept.own, "mention")}`),
    make("p", { className: "definition" }, concept.definition),
    definitionList([
      ["Ancestors", ...buttons([...concepts.lineage(concept)].slice(1))],
      ["Rule", `${rule}, on the label “${label}”`],
      ["Could be", ...buttons(others.map((other) => concepts.list[other]))],
      ["Place", data.places[place]],
      ["IRI", iriNode(concept.iri)],
    ]),
  );
  return card;
}

// Each term of a unit's vector: its concept if it is one, and its name with its count.
function vectorTerms({ data, concepts }, unit) {
  return data.vectors[unit].map(([number, times]) => {
    const term = data.terms[number];
    const concept = typeof term === "number" ? concepts.list[term] : null;
    return { concept, name: concept?.label ?? term, times: times > 1 ? ` ×${times}` : "" };
  });
}

function vectorCard(reader, unit) {
  const chips = vectorTerms(reader, unit).map(({ concept, name, times }) =>
    concept ? conceptButton(concept, name + times) : make("span", {}, name + times),
  );
  return [
    make("h3", {}, `Vector of ${reader.data.unit} ${unit + 1}`),
    make("div", { className: "chips" }, ...(chips.length ? chips : ["empty"])),
  ];
}

function vectorLine(reader, unit) {
  const terms = vectorTerms(reader, unit).map(
    ({ concept, name, times }) => (concept ? `[${name}]` : name) + times,
  );
  return make("span", { className: "vector" }, terms.join(", "));
}
