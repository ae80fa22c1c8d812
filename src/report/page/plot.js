// Draws a view's histograms for the chosen groups, as wide as the screen allows. The files' figures are drawn in
// Rust; a page cannot hold one of those for every pair.

const INK = "#222222", GREY = "#666666", GRID = "#e4e4e4";
const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, size) {
  ruler.font = `${size}px ${data.font}`;
  return ruler.measureText(text).width;
}

/** The text itself if it fits, or else its two ends. */
function shortened(text, size, room) {
  const letters = [...text];
  for (let kept = Math.min(60, letters.length >> 1); kept > 0 && textWidth(text, size) > room; kept--) {
    text = `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
  }
  return text;
}

const tenths = value => Math.round(value * 10) / 10;
const listed = points => points.map(point => point.map(tenths).join(",")).join(" ");

function label(text, x, y, { size = 11.5, anchor = "middle", colour = INK, ...rest } = {}) {
  return svg("text", { x: tenths(x), y: tenths(y), "font-size": size, "text-anchor": anchor, fill: colour, ...rest }, text);
}

function line(points, colour, width, dashes) {
  const stroke = { stroke: colour, "stroke-width": width, "stroke-dasharray": dashes || undefined };
  return svg("polyline", { points: listed(points), fill: "none", ...stroke });
}

const area = (points, colour, opacity) => svg("polygon", { points: listed(points), fill: colour, "fill-opacity": opacity });
const marker = (x, y, style) => area(style.marker.map(([across, down]) => [x + 3 * across, y + 3 * down]), style.colour, 1);

function whisker([low, high], y, colour) {
  return line([[low, y - 3.5], [low, y + 3.5], [low, y], [high, y], [high, y - 3.5], [high, y + 3.5]], colour, 1);
}

/** At most about so many round numbers in a range. */
function ticks(low, high, most, whole) {
  const rough = (high - low) / most, power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(whole ? 1 : 0, power * [1, 2, 5, 10].find(factor => factor * power >= rough));
  const found = [];
  for (let index = Math.ceil(low / step); index * step <= high + 1e-9; index++) {
    found.push(Number((index * step).toPrecision(10)));
  }
  return found;
}

/** One of some ticks, with as many decimals as any of them needs. */
function tickText(value, all) {
  const decimals = Math.max(...all.map(tick => String(tick).split(".")[1]?.length ?? 0));
  return fixed(value, decimals).replace("-", "−");
}

/** Maps values to the span from `left` to `right`, and draws that axis. */
function horizontalAxis(plot, series, left, right) {
  const end = plot.start + plot.width * Math.max(...series.map(bars => bars.shares.length));
  const x = value => left + (right - left) * Math.min(1, Math.max(0, (value - plot.start) / (end - plot.start)));
  const marks = ticks(plot.start, end, (right - left) / 55, plot.whole);
  /** `side` is 1 for numbers under the line, and -1 for numbers above it. */
  const draw = (y, side) => [
    line([[left, y], [right, y]], INK, 0.9),
    ...marks.map(value => line([[x(value), y], [x(value), y + 3 * side]], INK, 0.9)),
    ...marks.map(value => label(tickText(value, marks), x(value), y + 4 + 11 * side, { size: 10.5 })),
  ];
  return { x, end, marks, draw };
}

/** The corners of a histogram, with each percentage at the height that `level` gives. */
function outline(plot, bars, x, level) {
  const edge = bin => x(plot.start + plot.width * bin);
  const steps = bars.shares.flatMap((share, bin) => [[edge(bin), level(share / 100)], [edge(bin + 1), level(share / 100)]]);
  return [[edge(0), level(0)], ...steps, [edge(bars.shares.length), level(0)]];
}

const peakOf = bars => Math.max(1, ...bars.shares) / 100;

function overflowNote(series, x, y) {
  const beyond = Math.max(...series.map(bars => bars.beyond));
  return beyond >= 0.05 && label(`${beyond.toFixed(1)}% off the axis`, x, y, { size: 9, anchor: "end", colour: GREY });
}

function legend(series, width, top) {
  const shapes = [];
  let x = 8, y = top;
  for (const bars of series.filter(bars => bars.name)) {
    const name = shortened(bars.name, 12, width - 60), room = textWidth(name, 12) + 52;
    if (y === top || x + room > width) [x, y] = [8, y + 18];
    shapes.push(line([[x, y - 4], [x + 28, y - 4]], bars.style.colour, 1.4, bars.style.dashes));
    shapes.push(marker(x + 14, y - 4, bars.style), label(name, x + 34, y, { size: 12, anchor: "start" }));
    x += room;
  }
  return { shapes, bottom: y };
}

/** Lays the histograms over each other. Above them each mean has a lane, so that near ones do not hide each other. */
function overlay(plot, series, width, start) {
  const key = legend(series, width, start), left = 48, right = width - 14, LANE = 10;
  const top = key.bottom + 14 + LANE * series.length, bottom = top + 190;
  const { x, end, draw } = horizontalAxis(plot, series, left, right), tallest = Math.max(...series.map(peakOf));
  const y = percentage => bottom - (bottom - top) * percentage / tallest;
  const shapes = [...key.shapes, ...draw(bottom, 1), line([[left, top], [left, bottom]], INK, 0.9)];
  const levels = ticks(0, tallest, 6, false);
  for (const value of levels) {
    if (value > 0) shapes.push(line([[left, y(value)], [right, y(value)]], GRID, 0.6));
    shapes.push(label(tickText(value, levels), left - 5, y(value) + 4, { size: 10.5, anchor: "end" }));
  }
  shapes.push(label(plot.y_label, 0, 0, { transform: `translate(13 ${(top + bottom) / 2}) rotate(-90)` }));
  series.forEach((bars, lane) => {
    const { colour, dashes } = bars.style, corners = outline(plot, bars, x, y), level = key.bottom + 14 + LANE * lane;
    const parts = [area(corners, colour, 0.36 / series.length), line(corners, colour, 1.2, dashes)];
    if (bars.mean <= end) {
      parts.push(line([[x(bars.mean), level], [x(bars.mean), bottom]], colour, 0.7, "4 3"));
      parts.push(bars.interval && whisker(bars.interval.map(x), level, colour), marker(x(bars.mean), level, bars.style));
    }
    shapes.push(svg("g", { "data-series": bars.name }, parts));
  });
  return { shapes: [...shapes, overflowNote(series, right, top + 10)], bottom, middle: (left + right) / 2 };
}

/** Gives each histogram a row, and scales each to its own peak. */
function ridges(plot, series, width, start) {
  const names = Math.min(width * 0.36, Math.max(...series.map(bars => textWidth(bars.name, 11.5))));
  const left = names + 14, right = width - 14, pitch = Math.min(30, Math.max(17, 400 / series.length));
  const top = start + 28, bottom = top + pitch * series.length, { colour } = data.styles[0];
  const { x, end, marks, draw } = horizontalAxis(plot, series, left, right);
  const shapes = [...marks.map(value => line([[x(value), top], [x(value), bottom]], GRID, 0.6)), ...draw(top, -1), ...draw(bottom, 1)];
  series.forEach((bars, row) => {
    const base = top + pitch * (row + 0.8), peak = peakOf(bars);
    const corners = outline(plot, bars, x, percentage => base - 0.74 * pitch * percentage / peak);
    shapes.push(svg("g", { "data-series": bars.name },
      label(shortened(bars.name, 11.5, names + 1), left - 7, base - 0.3 * pitch + 4, { anchor: "end" }),
      area(corners, colour, 0.35),
      line(corners, colour, 0.6),
      bars.interval && whisker(bars.interval.map(x), base, INK),
      bars.mean <= end && svg("circle", { cx: tenths(x(bars.mean)), cy: tenths(base), r: 2.3, fill: INK })));
  });
  return { shapes: [...shapes, overflowNote(series, right, top + 9)], bottom, middle: (left + right) / 2 };
}

/** Draws those of a plot's histograms that `isChosen` passes, or nothing if there is none. */
function histograms(plot, isChosen, title, width) {
  const hasStyles = plot.series.length < data.fewest_ridges;
  // A group keeps its colour from view to view, as long as there are colours for all.
  const place = bars => data.groups.length < data.fewest_ridges && data.groups.includes(bars.name)
    ? data.groups.indexOf(bars.name) : plot.series.indexOf(bars);
  const styled = (bars, turn) => ({ ...bars, style: data.styles[hasStyles ? place(bars) : turn] });
  const series = plot.series.filter(bars => isChosen(bars.name)).map(styled);
  if (series.length === 0) return null;
  const { shapes, bottom, middle } = (series.length < data.fewest_ridges ? overlay : ridges)(plot, series, width, 20);
  const height = Math.ceil(bottom + 42), fitting = (text, size, room) => Math.min(size, size * room / textWidth(text, size));
  return svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": data.font, role: "img" },
    svg("title", {}, title),
    svg("rect", { width, height, fill: "#ffffff" }),
    label(title, 8, 16, { size: fitting(title, 13, (width - 16) / 1.15), anchor: "start", "font-weight": "bold" }),
    shapes,
    label(plot.x_label, middle, bottom + 34, { size: fitting(plot.x_label, 11.5, 2 * (width - middle) - 4) }));
}
