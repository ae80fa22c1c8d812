"""Choosing views: the address, the menus and the numbers always agree."""

import pytest
from page import ENGLISH, ROOT, csv_rows
from selenium.webdriver import Keys

KINDS = ["pair", "pairs", "numbers", "constructions"]
PAIR, PAIRS, NUMBERS, CONSTRUCTIONS = (f"#view [data-name^='{kind}-']" for kind in KINDS)


def saved_row(folder, *wanted):
    rows = csv_rows(folder / "comparison.csv")
    return next(row for row in rows if (row["category"], row["measure"], row["treebanks"]) == wanted)


def assert_shows_node_level_of_np(page, folder):
    assert page.menus() == ["Node level", "NP", "en", "ja"]
    assert page.texts("#heading") == ["Node level, NP: en and ja"]
    assert page.series() == ["en", "ja"]
    hi = float(saved_row(folder, "NP", "node_level", "en+ja")["hi"])
    assert page.table(PAIR)[0]["value"] == page.texts("#grid [aria-current]")[0] == f"{hi:.3f}"


def test_a_view_survives_back_reload_and_being_sent(page, three):
    page.open(three)
    for menu, choice in [("measure", "Node level"), ("category", "NP"), ("first", "en"), ("second", "ja")]:
        page.choose(menu, choice)
    assert page.address() == {"measure": "node_level", "category": "NP", "a": "en", "b": "ja"}
    page.browser.get("about:blank")
    for come_back in [page.browser.back, page.browser.refresh]:
        come_back()
        page.wait()
        assert_shows_node_level_of_np(page, three)
    page.browser.back()
    page.until(lambda: page.series() == ["en"])
    assert page.menus() == ["Node level", "NP", "en", "no other"]
    page.open(three, "#measure=node_level&category=NP&a=en&b=ja")
    assert_shows_node_level_of_np(page, three)


def test_the_finding_and_its_table_come_first(page, three):
    page.open(three)
    assert "greatest difference between en, ja and craft" in page.texts(".finding")[0]
    assert page.menus()[0] in page.texts(".finding")[0]
    assert page.box("#grid table")["top"] < 400


def test_a_cell_leads_to_its_plot_numbers_constructions_and_sentences(page, three):
    page.open(three, "#a=en&b=ja")
    page.find("#grid a[href*='measure=rogers_j&category=tree']").click()
    assert page.series() == ["en", "ja"]
    means = [row["mean"] for row in page.table(NUMBERS)]
    *parts, total = page.table(CONSTRUCTIONS)
    assert [total["en"], total["ja"]] == means
    assert sum(float(row["difference"]) for row in parts) == pytest.approx(float(total["difference"]), abs=0.005)
    sentence = page.texts(".sentences mark")[0]
    line = int(page.texts(".sentences .place")[0].split("english.mrg:")[1])
    first_word = next(word for word in sentence.split() if not word.startswith("[")).rstrip("]")
    assert first_word in "\n".join(ENGLISH.read_text().splitlines()[line - 1 : line + 8])


def test_every_view_opens_and_its_constructions_add_up_to_its_mean(page, one):
    page.open(one)
    links = page.run("return [...document.querySelectorAll('#grid a')].map(link => link.hash)")
    assert len(links) > 50
    totals = """return arguments[0].map(hash => {
        document.querySelector(`#grid a[href="${hash}"]`).click();
        const value = selector => Number(document.querySelector(selector)?.dataset.value ?? 0);
        return [value(`${arguments[1]} tbody td:nth-child(3)`), value(`${arguments[2]} tr:last-child td`)];
    })"""
    for mean, total in page.run(totals, links, NUMBERS, CONSTRUCTIONS):
        assert total == pytest.approx(mean, abs=1e-5)


def test_a_measure_never_changes_the_category(page, three):
    page.open(three, "#measure=rogers_j&category=tree")
    page.choose("measure", "Span ratio")
    assert page.menus()[:2] == ["Span ratio", "Whole trees"]
    assert page.series() == [] and "has no values for Whole trees" in page.texts(".problem")[0]


def test_a_joint_measure_is_in_the_menu(page, three):
    page.open(three, "#category=tree&a=en&b=ja")
    page.choose("measure", "Rogers' J with Node level")
    assert page.texts("#view svg > title") == ["en", "ja"]


def test_an_address_from_another_report_is_owned_up_to(page, three):
    page.open(three, "#measure=rogers_j&category=NP&a=klingon")
    assert "no “klingon”" in page.texts(".problem")[0] and page.menus()[:3] == ["Rogers' J", "NP", "all 3"]


def test_the_keyboard_reaches_any_view(page, three):
    page.open(three)
    page.press(Keys.TAB, "e", Keys.TAB, "j", Keys.TAB, *[Keys.DOWN] * 5, *[Keys.RIGHT] * 2, Keys.ENTER)
    assert_shows_node_level_of_np(page, three)
    page.press(Keys.TAB)
    assert page.browser.switch_to.active_element.text == "Save CSV"


def test_the_best_model_is_named_and_stands_first(page, models):
    page.resize(390)
    page.open(models)
    rows = page.table("#lead")[:-1]
    assert [row["mean HI"] for row in rows] == sorted((row["mean HI"] for row in rows), reverse=True)
    assert rows[0]["model"] in page.texts(".finding")[0]
    assert page.box("#lead tbody td")["right"] < 390
    page.find("#lead a").click()
    assert page.series() == ["english", rows[0]["model"]]


def test_many_groups_get_a_row_each_and_any_pair_its_numbers(page, many):
    page.open(many, "#measure=rogers_j&category=tree")
    assert len(page.series()) == 60
    page.choose("first", "g58")
    assert len(page.table(PAIRS)) == 59
    page.choose("second", "g07")
    hi = float(saved_row(many, "tree", "rogers_j", "g07+g58")["hi"])
    assert page.table(PAIR) == [{"statistic": "HI", "value": f"{hi:.3f}"}]


def test_a_measure_has_one_name_and_each_column_a_meaning(page, one, three):
    page.open(one)
    assert not {"height", "node_level"} & set(page.texts("th, td, option"))
    page.open(three, "#a=en&b=ja")
    explained = {name.removesuffix(": ") for name in page.texts("#view dt")}
    assert set(page.texts(f"{PAIR} tbody th, {NUMBERS} thead th")) - explained == {"treebank"}


def test_examples_differ_and_name_no_folder(page, one):
    page.open(one)
    trees = page.texts("[data-name^='example-'] svg")
    assert len(trees) == len(set(trees)) > 3
    assert str(ROOT) not in (one / "report.html").read_text()


def test_among_profiles_the_sentences_are_of_the_one_with_trees(page, treeshape):
    profiles = ["@keyaki", "@craft", "@icepahc", "@greynir"]
    page.open(treeshape("compare", ENGLISH, *profiles, "--measures", "rogers_j", out="profiles"))
    assert page.texts(".finding")[0].startswith("Nearest to english")
    assert len(page.series()) == 5 and "english.mrg" in page.texts(".sentences .place")[0]
