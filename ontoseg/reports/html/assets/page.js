// What every page shares. Text only ever enters the page as text nodes, through `make`.

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function toggleButton(button, isOn, apply) {
  button.setAttribute("aria-pressed", isOn);
  button.addEventListener("click", () => {
    isOn = !isOn;
    button.setAttribute("aria-pressed", isOn);
    apply(isOn);
  });
}

function listDocuments(articles) {
  const menu = byId("documents");
  menu.hidden = articles.length < 2;
  menu.append(...articles.map((article) => new Option(article.dataset.source)));
  menu.addEventListener("change", () => articles[menu.selectedIndex].scrollIntoView());
  if (articles.length === 1) document.title = `${articles[0].dataset.source} · ontoseg`;
}

document.querySelector(".tools").hidden = false;
toggleButton(byId("theme"), matchMedia("(prefers-color-scheme: dark)").matches, (isDark) => {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
});
listDocuments(all("article[data-source]"));
