// The address is the only state. Links and menus change it, and everything that is shown follows from it, so that
// menus and numbers agree after Back, after a reload, and in a link that was sent.

let data;
const GROUP_KEYS = ["a", "b"];
/** What was last drawn, so that nothing is drawn twice and the keyboard's focus stays where it is. */
const drawn = {};

function addressOf({ measure, category, groups }) {
  const named = namesOf(groups).map((name, side) => [GROUP_KEYS[side], name]);
  return `#${new URLSearchParams([["measure", measure], ["category", category], ...named])}`;
}

/** The choice that the address holds, and the names in it that this report lacks. */
function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1)), unknown = [];
  if (asked.size === 0) return { state: data.start, unknown };
  const known = (key, names) => {
    if (names.includes(asked.get(key))) return asked.get(key);
    if (asked.has(key)) unknown.push(asked.get(key));
  };
  const names = new Set(GROUP_KEYS.map(key => known(key, data.groups)).filter(name => name !== undefined));
  const state = {
    measure: known("measure", data.measures) ?? data.start.measure,
    category: known("category", data.categories) ?? data.start.category,
    groups: [...names].map(name => data.groups.indexOf(name)),
  };
  return { state, unknown };
}

const plotWidth = () => Math.min(660, Math.max(300, byId("view").clientWidth));

function show() {
  const { state, unknown } = readAddress(), [first, second] = state.groups;
  byId("measure").value = state.measure;
  byId("category").value = state.category;
  byId("first").value = first ?? "";
  byId("second").value = second ?? "";
  byId("second").disabled = first === undefined;
  for (const option of byId("second").options) option.disabled = option.value === String(first);

  if (data.grid_title && drawn.groups !== String(state.groups)) {
    drawn.groups = String(state.groups);
    byId("grid").replaceChildren(gridFigure(state.groups));
  }
  if (drawn.address === location.hash && drawn.width === plotWidth()) return;
  [drawn.address, drawn.width] = [location.hash, plotWidth()];
  for (const link of document.querySelectorAll("td a")) {
    link.ariaCurrent = link.getAttribute("href") === addressOf(state) ? "true" : null;
  }
  const names = namesOf(state.groups).join(" and ");
  byId("heading").textContent = subjectOf(state) + (names && `: ${names}`);
  const problem = unknown.length > 0 && html("p", { class: "problem" }, `This report has no “${unknown.join("” or “")}”.`);
  byId("parts").replaceChildren(html("div", {}, problem, viewParts(state, plotWidth())));
}

function followMenus() {
  const groups = byId("first").value === "" ? [] : [byId("first").value, byId("second").value].filter(value => value !== "");
  const choice = { measure: byId("measure").value, category: byId("category").value, groups: [...new Set(groups)].map(Number) };
  go(addressOf(choice));
}

/** Shows a view at once, and not only when the browser gets round to `hashchange`. */
function go(address) {
  location.hash = address;
  show();
}

/** A link shows its view, and brings it into sight unless it stands beside the link. */
function followLink(event) {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const isBeside = byId("grid").contains(link) && getComputedStyle(byId("overview")).position === "sticky";
  go(link.getAttribute("href"));
  if (!isBeside) byId("heading").focus({ preventScroll: true });
  if (!isBeside || byId("heading").getBoundingClientRect().top < 0) byId("heading").scrollIntoView();
}

function startExplorer() {
  const offer = (id, options) => byId(id).append(...options.map(([value, text]) => new Option(text, value)));
  offer("measure", data.measures.map(name => [name, titleOf(name)]));
  offer("category", data.categories.map(name => [name, titleOf(name)]));
  offer("first", [["", `all ${data.groups.length}`], ...data.groups.entries()]);
  offer("second", [["", "no other"], ...data.groups.entries()]);
  byId("groups").hidden = data.groups.length < 2;
  byId("overview").hidden = !data.grid_title;
  byId("explorer").classList.toggle("beside", Boolean(data.grid_title));
  byId("explorer").hidden = false;
  byId("caveats").append(...data.caveats.map(note));
  byId("caveats").hidden = data.caveats.length === 0;
  if (data.lead) byId("lead").append(leadFigure(data.lead));

  byId("explorer").addEventListener("change", followMenus);
  document.addEventListener("click", followLink);
  for (const event of ["hashchange", "resize", "pageshow"]) addEventListener(event, show);
  show();
}

async function unpacked(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function start() {
  const source = byId("data");
  data = source.type === "application/json" ? JSON.parse(source.textContent) : await unpacked(source.textContent);
  document.querySelectorAll("figure").forEach(equipped);
  addEventListener("beforeprint", prepareForPrint);
  if (data.views.length > 0) startExplorer();
  document.body.dataset.ready = "true";
}

start();
