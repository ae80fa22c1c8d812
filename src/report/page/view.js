// What the page shows for a choice of measure, category and groups. `state.groups` holds none, one or two places in
// `data.groups`, and none means all.

const SHOWN_CONSTRUCTIONS = 8;

const viewOf = ({ measure, category }) => data.views.find(view => view.measure === measure && view.category === category);
const namesOf = groups => groups.map(group => data.groups[group]);
const ordered = groups => [...groups].sort((one, other) => one - other);
const nameCell = (text, link) => ({ text, link, isText: true });
const fileName = (kind, state) => [kind, state.measure, state.category, ...namesOf(state.groups)].join("-");
const subjectOf = state => `${titleOf(state.measure)}, ${titleOf(state.category)}`;

/** A pair's cell in one of a view's columns, which hold the pairs 0-1, 0-2, .., 1-2, .. in turn. */
function pairCell(column, groups) {
  const [first, second] = ordered(groups), count = data.groups.length;
  const packed = column.values[first * (2 * count - first - 1) / 2 + second - first - 1];
  if (packed === null || packed === undefined) return { text: "" };
  return typeof packed === "number" ? numberCell(packed / 10 ** column.decimals, column.decimals) : unpackCell(packed);
}

/** A group's mean, from its row of the view's table. */
function meanCell(view, group) {
  const row = view.table.rows.find(row => row[0] === data.groups[group]);
  return unpackCell(row?.[view.table.columns.indexOf("mean")] ?? null);
}

const shaded = cell => ({ ...cell, background: cell.text && `rgba(0, 114, 178, ${0.5 * cell.value ** 2})` });
const hasPairs = () => data.views.some(view => view.pairs.length > 0);

/** What the grid says for these groups: its title, and the cell of a view. */
function gridRule(groups) {
  const [first, second] = namesOf(groups), shadedIfScore = hasPairs() ? shaded : cell => cell;
  if (groups.length === 0) return [data.grid_title, view => shadedIfScore(unpackCell(view.score))];
  if (groups.length === 1) return [`Means in ${first}`, view => meanCell(view, groups[0])];
  if (hasPairs()) {
    const score = titleOf(data.views.find(view => view.pairs.length > 0).pairs[0].name);
    return [`${score} of ${first} and ${second}`, view => view.pairs[0] ? shaded(pairCell(view.pairs[0], groups)) : { text: "" }];
  }
  return [`Means in ${first} less those in ${second}`, view => {
    const [one, other] = groups.map(group => meanCell(view, group));
    return one.text && other.text ? numberCell(one.value - other.value, 3) : { text: "" };
  }];
}

/** Those measures and categories that these groups have, with a link in each cell. */
function gridFigure(groups) {
  const [title, cellOf] = gridRule(groups);
  const cell = (measure, category) => {
    const link = { measure, category, groups }, view = viewOf(link), found = view ? cellOf(view) : { text: "" };
    return found.text ? { ...found, link } : found;
  };
  const measures = data.measures.filter(measure => data.categories.some(category => cell(measure, category).text));
  const categories = data.categories.filter(category => measures.some(measure => cell(measure, category).text));
  return tableFigure({
    name: ["grid", ...namesOf(groups)].join("-"),
    title,
    columns: ["measure", ...categories].map(termCell),
    rows: measures.map(measure => [termCell(measure), ...categories.map(category => cell(measure, category))]),
    notes: groups.length === 0 ? data.grid_notes : hasPairs() && groups.length === 2 ? data.pair_notes : [],
  });
}

function leadFigure(lead) {
  const table = unpackTable(lead.table);
  for (const [row, column, link] of lead.links) table.rows[row][column].link = link;
  return tableFigure(table);
}

/** One of the drawings that came with the data. */
function drawnFigure(name, source) {
  const drawing = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  return pictureFigure(name, document.adoptNode(drawing), "fitted");
}

/** The groups whose constructions and sentences are shown: the chosen, or a few, or the lowest and highest with any. */
function focusOf(view, groups) {
  if (groups.length > 0) return groups;
  const everyone = data.groups.map((_, group) => group);
  if (everyone.length < data.fewest_ridges) return everyone;
  const withSentences = [...new Set(view.sentences.map(([group]) => group))];
  const means = (withSentences.length > 0 ? withSentences : everyone).map(group => [group, meanCell(view, group).value])
    .filter(([, mean]) => mean !== undefined);
  means.sort((one, other) => one[1] - other[1]);
  return means.length < 2 ? means.map(([group]) => group) : [means[0][0], means.at(-1)[0]];
}

function pictures(view, state, width) {
  const names = namesOf(state.groups), isChosen = name => names.length === 0 || names.includes(name);
  const own = view.group_pictures.filter(([group]) => focusOf(view, state.groups).includes(group));
  const figures = own.map(([group, source]) => drawnFigure(fileName("plot", { ...state, groups: [group] }), source));
  if (view.histograms) {
    const drawing = histograms(view.histograms, isChosen, subjectOf(state), width);
    return [drawing && pictureFigure(fileName("plot", state), drawing), ...figures];
  }
  return names.length > 0 && own.length > 0 ? figures : [drawnFigure(fileName("plot", state), view.picture), ...figures];
}

/** The rows of the chosen groups, and any that are no group's. */
function numbersFigure(view, state) {
  const table = unpackTable(view.table), names = namesOf(state.groups);
  const isShown = ([first]) => names.length === 0 || names.includes(first.text) || !data.groups.includes(first.text);
  const rows = table.rows.filter(isShown), title = table.title || "The numbers";
  return rows.length > 0 && tableFigure({ ...table, name: fileName("numbers", state), title, rows });
}

/** The numbers of one pair, one under another. */
function pairFigure(view, state) {
  const rows = view.pairs.map(column => [termCell(column.name), pairCell(column, state.groups)]).filter(([, cell]) => cell.text);
  const title = namesOf(ordered(state.groups)).join(" against "), columns = [nameCell("statistic"), nameCell("value")];
  return rows.length > 0 && tableFigure({ name: fileName("pair", state), title, columns, rows });
}

/** The numbers of the chosen group with each other, or of every pair. */
function pairsFigure(view, state) {
  if (view.pairs.length === 0) return null;
  const everyone = data.groups.map((_, group) => group), [first] = state.groups;
  const pairs = first === undefined
    ? everyone.flatMap(one => everyone.slice(one + 1).map(other => [one, other]))
    : everyone.filter(other => other !== first).map(other => [first, other]);
  const scored = pairs.map(groups => ({ groups, score: pairCell(view.pairs[0], groups).value }));
  let ranked = scored.filter(pair => pair.score !== undefined).sort((one, other) => other.score - one.score);
  if (pairs.length === 1) return pairFigure(view, { ...state, groups: pairs[0] });
  let title = "Pairs, from the most alike";
  if (state.groups.length === 0 && ranked.length > 15) {
    title = `The five most and the five least alike of ${ranked.length.toLocaleString("en")} pairs`;
    ranked = [...ranked.slice(0, 5), ...ranked.slice(-5)];
  }
  const row = ({ groups }) => [
    nameCell(namesOf(ordered(groups)).join(" and "), { ...state, groups }),
    ...view.pairs.map(column => pairCell(column, groups)),
  ];
  const columns = ["pair", ...view.pairs.map(column => column.name)].map(termCell);
  return ranked.length > 0 && tableFigure({ name: fileName("pairs", state), title, columns, rows: ranked.map(row) });
}

/** Gives a column's cells a bar from their middle, as long as their value. */
function addBars(rows, column) {
  const longest = Math.max(1e-9, ...rows.map(row => Math.abs(row[column].value)));
  for (const cell of rows.map(row => row[column])) {
    const [from, to] = ordered([50, 50 + 50 * cell.value / longest]), colour = cell.value < 0 ? "#f7d999" : "#b3d5e8";
    cell.background = `linear-gradient(90deg, transparent ${from}%, ${colour} ${from}% ${to}%, transparent ${to}%)`;
  }
}

function constructionsFigure(view, state) {
  const { names, examples, amounts, note } = view.constructions ?? { amounts: [] };
  const groups = focusOf(view, state.groups).filter(group => amounts[group]);
  if (groups.length === 0) return null;
  const isPair = groups.length === 2;
  // Each group's amounts end with their total, which includes the constructions that are not named.
  const valuesOf = index => {
    const values = groups.map(group => amounts[group][index]);
    return isPair ? [...values, values[0] - values[1]] : values;
  };
  const weight = values => Math.abs(groups.length > 2 ? Math.max(...values) - Math.min(...values) : values.at(-1));
  const largest = names.map((name, index) => ({ name, example: examples[index], values: valuesOf(index) }))
    .filter(({ values }) => values.some(value => value !== 0))
    .sort((one, other) => weight(other.values) - weight(one.values)).slice(0, SHOWN_CONSTRUCTIONS);
  const totals = valuesOf(names.length);
  const rest = totals.map((total, column) => largest.reduce((left, { values }) => left - values[column], total));
  const rows = [...largest, { name: "all others", values: rest }, { name: "total", values: totals }].map(row => [
    nameCell(row.name),
    ...row.values.map(value => numberCell(value, 3)),
    { ...nameCell(row.example ?? ""), isLong: true },
  ]);
  if (groups.length <= 2) addBars(rows.slice(0, -2), totals.length);
  const headings = [termCell("construction"), ...namesOf(groups).map(name => nameCell(name))];
  return tableFigure({
    name: fileName("constructions", state),
    title: isPair ? `The constructions that set ${namesOf(groups).join(" apart from ")}` : "The constructions behind the mean",
    columns: [...headings, ...(isPair ? [nameCell("difference")] : []), termCell("example")],
    rows,
    notes: [note],
  });
}

function sentenceList(view, state) {
  const item = ([group, value, index]) => {
    const [before, phrase, after, place] = data.sentences[index];
    const context = text => text && html("span", { class: "context" }, text);
    const source = data.groups.length > 1 ? `${data.groups[group]}, ${place}` : place;
    return html("li", {},
      html("span", { class: "place" }, html("b", {}, value), ` · ${source}`),
      html("div", { dir: "auto" }, context(before), html("mark", {}, phrase), context(after)));
  };
  const items = focusOf(view, state.groups).flatMap(group => view.sentences.filter(([owner]) => owner === group)).map(item);
  const caption = html("figcaption", {}, "Real sentences with a low, a middling and a high value");
  return items.length > 0 && html("figure", { class: "long" }, caption, html("ul", { class: "sentences" }, items));
}

/** Says that a choice has no view, and leaves the choice as it is. */
function absence(state) {
  const others = data.categories.filter(category => viewOf({ ...state, category }));
  const link = (category, at) => [at ? ", " : " ", html("a", { href: addressOf({ ...state, category }) }, titleOf(category))];
  const text = `${titleOf(state.measure)} has no values for ${titleOf(state.category)}. It has them for`;
  return html("p", { class: "problem" }, text, others.flatMap(link), ".");
}

function viewParts(state, width) {
  const view = viewOf(state);
  if (!view) return [absence(state)];
  const lacking = namesOf(state.groups).filter(name => !view.table.rows.some(row => row[0] === name));
  const areRidges = state.groups.length === 0 && view.histograms?.series.length >= data.fewest_ridges;
  return [
    lacking.length > 0 && html("p", { class: "problem" }, `There are too few values here, or none, in ${lacking.join(" and ")}.`),
    html("p", { class: "hint" }, view.hint, areRidges && " Each ridge is scaled to its own peak."),
    ...pictures(view, state, width),
    state.groups.length === 0 && view.together && tableFigure({ ...unpackTable(view.together), name: fileName("all", state) }),
    numbersFigure(view, state),
    state.groups.length === 2 ? pairFigure(view, state) : pairsFigure(view, state),
    constructionsFigure(view, state),
    sentenceList(view, state),
    note(view.footnote),
  ];
}
