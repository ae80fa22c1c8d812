// Saves a figure as SVG or PNG, and a table as CSV or LaTeX, just as the page shows it.

/** Pixels of a PNG for each unit of the drawing, and the most pixels that every browser's canvas holds. */
const PNG_SCALE = 3, MOST_PIXELS = 16e6;

function download(name, extension, blob) {
  const address = URL.createObjectURL(blob);
  html("a", { href: address, download: `${name.replace(/[^\p{L}\p{N}_+-]/gu, "_")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}

/** The drawing, with the signature in a strip under it. */
function signedSvg(figure) {
  const drawing = figure.querySelector("svg").cloneNode(true);
  const [width, top] = ["width", "height"].map(side => Number(drawing.getAttribute(side)));
  const height = top + 14, size = Math.min(8, 8 * (width - 12) / textWidth(data.signature, 8));
  filled(drawing, { height, viewBox: `0 0 ${width} ${height}` }, [
    svg("rect", { y: top - 1, width, height: 15, fill: "#ffffff" }),
    label(data.signature, width - 6, height - 5, { size, anchor: "end", colour: GREY }),
  ]);
  return { width, height, blob: new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" }) };
}

async function asPng(figure) {
  const { width, height, blob } = signedSvg(figure);
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  await image.decode();
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = html("canvas", { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise(resolve => canvas.toBlob(resolve, "image/png"));
}

const cellsOf = figure => [...figure.querySelector("table").rows].map(row => [...row.cells]);

/** A text that a spreadsheet would take for a formula gets a ' before it. */
function csvField(cell) {
  const text = cell.dataset.value ?? cell.textContent;
  const isFormula = /^[=+\-@\t\r]/.test(text) && !Number.isFinite(Number(text));
  const safe = isFormula ? `'${text}` : text;
  return /[",\n\r]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function asCsv(figure) {
  return new Blob(cellsOf(figure).map(row => `${row.map(csvField).join(",")}\n`), { type: "text/csv" });
}

function latexText(text) {
  return [...text].map(letter => data.latex.escapes[letter] ?? letter).join("").replace(/-(?=-)/g, "-{}");
}

function latexCell(cell) {
  let text = latexText(cell.textContent);
  if (cell.matches("td.number")) text = text.replaceAll("-", () => "$-$");
  if (cell.matches(".low")) return `\\textit{${text}}`;
  return cell.matches(".high") ? `\\textbf{${text}}` : text;
}

function asLatex(figure) {
  const [heading, ...rows] = cellsOf(figure);
  const line = row => `    ${row.map(latexCell).join(" & ")} \\\\\n`;
  const title = figure.querySelector("figcaption").textContent.replace(/\.$/, "");
  const notes = (figure.querySelector(".note")?.textContent ?? "").replace("▼", "Italic:").replace("▲", "bold:");
  const spelled = letter => letter < "\x80" ? "-" : `u${letter.codePointAt(0).toString(16).padStart(4, "0")}`;
  const name = figure.dataset.name.replace(/[^A-Za-z0-9]/gu, spelled);
  const alignment = heading.map(cell => cell.matches(".number") ? "r" : "l").join("");
  const parts = [`% ${data.signature}\n`];
  for (let start = 0; start < rows.length; start += data.latex.rows_per_float) {
    const caption = start === 0
      ? `\\caption{${latexText(`${title}. ${notes}`.trim())}}\\label{tab:${name}}`
      : `\\caption{${latexText(title)} (continued).}`;
    const body = rows.slice(start, start + data.latex.rows_per_float).map(line).join("");
    parts.push(`\\begin{table}[htbp]\n  \\centering\\small\n  ${caption}\n  \\sbox0{\\begin{tabular}{${alignment}}\n`);
    parts.push(`    \\toprule\n${line(heading)}    \\midrule\n${body}    \\bottomrule\n  \\end{tabular}}\n`);
    parts.push(`  ${data.latex.place}\n\\end{table}\n`);
  }
  return new Blob(parts, { type: "application/x-tex" });
}

function saveButtons(figure, title) {
  const formats = figure.matches(".table")
    ? [["CSV", "csv", asCsv], ["LaTeX", "tex", asLatex]]
    : [["SVG", "svg", () => signedSvg(figure).blob], ["PNG", "png", asPng]];
  return formats.map(([format, extension, make]) => {
    const button = html("button", { type: "button", "aria-label": `Save ${format}: ${title}` }, `Save ${format}`);
    button.onclick = async () => download(figure.dataset.name, extension, await make(figure));
    return button;
  });
}
