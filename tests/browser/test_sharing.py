"""Taking things from the page: files, a phone, and paper."""

import base64
import subprocess
from xml.etree import ElementTree

from page import csv_rows, on_path
from PIL import Image

BLUE, ORANGE = (0x00, 0x72, 0xB2), (0xE6, 0x9F, 0x00)


def test_every_figure_and_table_has_its_buttons(page, three, one):
    for folder in [three, one]:
        page.open(folder)
        assert page.texts(".picture button") == ["Save SVG", "Save PNG"] * len(page.texts("svg"))
        assert page.texts(".table button") == ["Save CSV", "Save LaTeX"] * len(page.texts("table"))


def test_a_plot_is_saved_as_it_is_shown(page, three):
    page.open(three, "#measure=rogers_j&category=tree&a=en&b=ja")
    texts = [node.text for node in ElementTree.parse(page.save("#view .picture", "SVG")).iter()]
    assert {"en", "ja", page.texts("footer code")[0]} <= set(texts) and "craft" not in texts
    picture = Image.open(page.save("#view .picture", "PNG")).convert("RGB")
    assert {BLUE, ORANGE} <= {colour for _, colour in picture.getcolors(1 << 24)}
    assert Image.open(page.save("[data-name='overview']", "PNG")).width > 2000


def test_a_saved_table_has_the_numbers_of_the_folder(page, three):
    page.open(three, "#a=en&b=ja")
    saved = {row["measure"]: row["NP"] for row in csv_rows(page.save("#grid", "CSV"))}
    rows = [row for row in csv_rows(three / "comparison.csv") if (row["category"], row["treebanks"]) == ("NP", "en+ja")]
    assert {row["measure"]: row["hi"] for row in rows} == saved


def test_text_stays_text(page, awkward):
    page.open(awkward, "#measure=rogers_j&category=NP")
    assert page.texts("img, #view b b") == []
    assert any("</script> <!--" in text for text in page.texts(".sentences li"))
    names = [row["treebank"] for row in csv_rows(page.save("#view [data-name^='numbers-']", "CSV"))]
    assert names[0].startswith("<!--<script><img>") and names[1] == "'+SUM+1"


def test_saved_latex_compiles(page, three):
    page.open(three, "#measure=rogers_j&category=tree&a=en&b=ja")
    figures = ["#grid", "[data-name^='pair-']", "[data-name^='constructions-']", "[data-name='hi']"]
    tables = "".join(page.save(figure, "LaTeX").read_text() for figure in figures)
    # pdfLaTeX has no Japanese, which the examples of constructions may be in.
    body = "".join(letter for letter in tables if letter < "\u3000")
    paper = page.downloads / "paper.tex"
    paper.write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs,graphicx}}\begin{{document}}{body}\end{{document}}"
    )
    command = [on_path("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", paper.name]
    done = subprocess.run(command, cwd=paper.parent, capture_output=True, text=True, check=False)
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout


def test_on_a_phone_names_stay_beside_their_numbers(page, three):
    page.resize(390)
    page.open(three)
    assert page.run("return document.documentElement.scrollWidth") == 390
    before = page.box("#grid tbody th")
    assert page.run("const box = document.querySelector('#grid .scroll'); box.scrollLeft = 999; return box.scrollLeft")
    assert page.box("#grid tbody th")["left"] == before["left"]
    page.find("#grid tbody tr td:last-child a").click()
    assert 0 <= page.box("#heading")["top"] < 100 and page.box("#view svg")["right"] <= 390


def printed_sheets(page):
    path = page.downloads / "page.pdf"
    path.write_bytes(base64.b64decode(page.browser.execute_cdp_cmd("Page.printToPDF", {})["data"]))
    text = subprocess.run([on_path("pdftotext"), "-raw", path, "-"], capture_output=True, text=True, check=True).stdout
    return ["".join(sheet.split()) for sheet in text.split("\f")]


def test_print_cuts_no_table_and_no_tree_from_its_caption(page, one, models):
    page.open(one)
    captions = page.texts("[data-name^='example-'] figcaption")
    drawings = page.run("return [...document.querySelectorAll('[data-name^=example-] svg')].map(s => s.textContent)")
    sheets = printed_sheets(page)
    for caption, drawing in zip(captions, drawings, strict=True):
        sheet = next(sheet for sheet in sheets if "".join(caption.split()) in sheet)
        assert all(word in sheet for word in drawing.split()[2:])
    page.open(models)
    last_row = "".join(page.table("#lead")[0].values())
    assert any(last_row in sheet for sheet in printed_sheets(page))
