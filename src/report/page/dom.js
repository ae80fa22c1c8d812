// Makes elements and tables. Users' text only ever becomes text nodes and attribute values.

const SVG = "http://www.w3.org/2000/svg";
/** A table with more rows than this may break across printed pages. */
const ROWS_ON_A_SHEET = 35;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(child => child));
  return node;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);
const byId = id => document.getElementById(id);
const note = text => text && html("p", { class: "note" }, text);

const termOf = name => data.glossary.find(term => term.name === name);
const titleOf = name => termOf(name)?.title ?? name;

/** A number with this many decimals, and no minus sign before a zero. */
const fixed = (value, decimals) => value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "");
const numberCell = (value, decimals) => ({ text: fixed(value, decimals), value: Number(value.toPrecision(10)) });
const termCell = name => ({ text: titleOf(name), value: name, term: name, isText: true });

/** A cell as the data has it: null, a text, or a number as it is shown and as it is. */
function unpackCell(cell) {
  if (cell === null) return { text: "" };
  return typeof cell === "string" ? { text: cell, isText: true } : { text: cell[0], value: cell[1], mark: cell[2] };
}

const unpackTable = table => ({
  ...table,
  columns: table.columns.map(termCell),
  rows: table.rows.map(row => row.map(unpackCell)),
});

/** A cell has `text`, and perhaps an exact `value`, a `mark`, a `term` of the glossary, a `link` to a view and a `background`. */
function cellElement(cell, scope, isNumeric) {
  const classes = [isNumeric && "number", cell.mark, cell.link && scope === undefined && "linked", cell.isLong && "long"];
  const node = html(scope ? "th" : "td", {
    scope,
    class: classes.filter(name => name).join(" ") || undefined,
    "data-value": cell.value ?? undefined,
    "data-term": cell.term,
  });
  if (cell.background) node.style.background = cell.background;
  node.append(cell.link ? html("a", { href: addressOf(cell.link) }, cell.text) : html("span", {}, cell.text));
  return node;
}

/** A table in the form that the page's own tables have. */
function tableFigure({ name, title, columns, rows, notes = [] }) {
  const isNumeric = columns.map((_, column) => !rows.some(row => row[column].isText));
  const heading = html("tr", {}, columns.map((cell, column) => cellElement(cell, "col", isNumeric[column])));
  const line = row => html("tr", {}, row.map((cell, at) => cellElement(cell, at ? undefined : "row", isNumeric[at])));
  const table = html("table", {}, html("thead", {}, heading), html("tbody", {}, rows.map(line)));
  const parts = [html("figcaption", {}, title), html("div", { class: "scroll" }, table), note(notes.join(" "))];
  return equipped(html("figure", { class: "table", "data-name": name }, parts));
}

function pictureFigure(name, drawing, kind = "") {
  return equipped(html("figure", { class: `picture ${kind}`, "data-name": name }, html("div", { class: "scroll" }, drawing)));
}

/** What the terms in a table mean. */
function glossaryOf(table) {
  const names = new Set([...table.querySelectorAll("[data-term]")].map(cell => cell.dataset.term));
  const terms = [...names].map(termOf).filter(term => term?.meaning);
  const entry = term => html("div", {}, html("dt", {}, term.title, ": "), html("dd", {}, term.meaning));
  return terms.length > 0 && html("details", {}, html("summary", {}, "What the names mean"), html("dl", {}, terms.map(entry)));
}

/** Makes a table's links one stop of the Tab key, within which the arrow keys move. */
function addArrowKeys(table) {
  const links = [...table.querySelectorAll("td a")];
  const makeTheStop = chosen => links.forEach(link => { link.tabIndex = link === chosen ? 0 : -1; });
  makeTheStop(links[0]);
  table.addEventListener("focusin", event => makeTheStop(event.target));
  table.addEventListener("keydown", event => {
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    let cell = event.target.closest("td");
    do {
      cell = table.rows[cell.parentNode.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
    } while (cell && !cell.querySelector("a"));
    cell?.querySelector("a").focus();
  });
}

/** Gives a figure its buttons, its glossary and its keys. */
function equipped(figure) {
  const [table, box] = [figure.querySelector("table"), figure.querySelector(".scroll")];
  const label = figure.querySelector("figcaption, title")?.textContent ?? "";
  const tools = html("div", { class: "tools" }, saveButtons(figure, label), table && glossaryOf(table));
  if (table?.querySelector("td a")) {
    addArrowKeys(table);
  } else {
    filled(box, { tabindex: 0, role: "group", "aria-label": label }, []);
  }
  if (table) {
    table.setAttribute("aria-label", label);
    figure.classList.toggle("long", table.rows.length > ROWS_ON_A_SHEET);
  } else {
    figure.style.setProperty("--width", `${box.firstElementChild.getAttribute("width")}px`);
  }
  figure.append(tools);
  return figure;
}

/** Paper cannot scroll or unfold, so wide tables are scaled to it and glossaries are opened. */
function prepareForPrint() {
  const SHEET_WIDTH = 670;
  for (const table of document.querySelectorAll("table")) {
    table.classList.add("as-printed");
    table.style.setProperty("--print-zoom", Math.min(1, SHEET_WIDTH / table.offsetWidth));
    table.classList.remove("as-printed");
  }
  const folded = [...document.querySelectorAll("#explorer details:not([open])")];
  folded.forEach(details => { details.open = true; });
  addEventListener("afterprint", () => folded.forEach(details => { details.open = false; }), { once: true });
}
