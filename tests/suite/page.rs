//! The report page in a real browser, and LaTeX output in a real LaTeX.

use crate::support::*;

#[test]
#[ignore = "needs chromium"]
fn the_menus_show_one_view_and_nothing_overflows_a_phone() {
    let desk = Desk::with(&[]);
    desk.run(&["compare", ENGLISH, JAPANESE, "--measures", "rogers_j,span_ratio", "--out", "."]).ok();
    // A window cannot be as narrow as a phone, so the page's own width is set.
    let probe = r#"<script>
        document.documentElement.style.width = "375px";
        const pick = (menu, value) => { menu.value = value; menu.dispatchEvent(new Event("change")); };
        pick(category, "PP");
        pick(measure, "span_ratio");
        const shown = views.filter(view => view.offsetHeight > 0).map(view => view.querySelector("svg title").textContent);
        document.title = `${shown}|${[...category.options].map(option => option.value)}|${document.body.scrollWidth <= 375}`;
        </script></body>"#;
    desk.put("probe.html", desk.text("report.html").replace("</body>", probe));
    let mut flags = vec![
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--user-data-dir=browser",
    ];
    // Chromium will not start as root with its sandbox on.
    flags.extend((run_program("id".as_ref(), desk.0.path(), &["-u"], b"").out == "0\n").then_some("--no-sandbox"));
    let address = format!("file://{}/probe.html", desk.0.path().display());
    let page =
        run_program("chromium".as_ref(), desk.0.path(), &[&flags[..], &["--dump-dom", &address]].concat(), b"").ok();
    let title = page.split("<title>").nth(1).unwrap().split('<').next().unwrap();
    assert!(title.starts_with("PP: HI 0.") && title.ends_with("|S,NP,PP|true"), "{title}");
    assert!(!desk.text("report.html").replace("http://www.w3.org/2000/svg", "").contains("://"));
}

#[test]
#[ignore = "needs pdflatex, with booktabs and forest"]
fn tables_and_trees_compile() {
    let desk = Desk::with(&[("a_#%.mrg", &"(S ([x] (N $_%&#{}~^\\) (N a,b=c) (N <|>)) (V --))\n".repeat(30))]);
    let commands: [&[&str]; 4] = [
        &["analyze", "a_#%.mrg", "--categories", "labels"],
        &["compare", "a_#%.mrg", ENGLISH, "@keyaki", "--pairs"],
        &["eval", "a_#%.mrg", "a_#%.mrg"],
        &["draw", "a_#%.mrg", "--number", "1", "--measure", "rogers_j", "--mark-embedding"],
    ];
    let body = commands.map(|command| desk.run(&[command, &["--format", "latex"]].concat()).ok()).concat();
    desk.put(
        "paper.tex",
        format!(
            "\\documentclass{{article}}\\usepackage{{booktabs,forest}}\\begin{{document}}\n{body}\\end{{document}}\n"
        ),
    );
    let run = run_program(
        "pdflatex".as_ref(),
        desk.0.path(),
        &["-interaction=nonstopmode", "-halt-on-error", "paper.tex"],
        b"",
    );
    assert_eq!(run.status, 0, "{}", run.out);
}
