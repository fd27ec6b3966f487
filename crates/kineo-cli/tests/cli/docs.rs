use std::collections::HashSet;
use std::fs;

use kineo_formats::{Severity, all_rules};

use crate::{Scratch, files_below, project};

fn pages() -> Vec<(String, String)> {
    let docs = files_below(&project().join("docs")).into_iter().map(|page| format!("docs/{page}"));
    let pages = docs
        .chain(["README.md", "examples/README.md"].map(String::from))
        .filter(|page| page.ends_with(".md"));
    pages
        .map(|page| (fs::read_to_string(project().join(&page)).unwrap(), page))
        .map(|(text, page)| (page, text))
        .collect()
}

#[test]
fn the_commands_in_the_docs_work() {
    let mut count = 0;
    for (page, text) in pages() {
        let scratch = Scratch::new();
        let blocks = text.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap());
        for line in blocks.collect::<String>().replace("\\\n", "").lines() {
            let command =
                line.strip_prefix("kineo ").or(line.strip_prefix("cargo run --release -- "));
            // The preview runs until it is stopped, and has tests of its own.
            if let Some(command) = command.filter(|command| !command.starts_with("view")) {
                println!("{page}: {line}");
                scratch.ok(command);
                count += 1;
            }
        }
    }
    assert!(count > 20, "only {count} commands were found");
}

#[test]
fn the_links_in_the_docs_lead_somewhere() {
    for (page, text) in pages() {
        for link in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            let target = project().join(&page).with_file_name(link);
            assert!(
                link.is_empty() || link.contains("://") || target.exists(),
                "{page} links to {link}"
            );
        }
    }
}

#[test]
fn no_two_rules_share_a_code() {
    let mut codes = HashSet::new();
    for rule in all_rules().flat_map(|(_, rules)| rules) {
        assert!(codes.insert(rule.code), "{} is declared twice", rule.code);
    }
}

#[test]
fn the_page_on_checks_is_current() {
    let mut page = String::from(
        "# Checks\n\n\
         <!-- Made from the rules in the code by `INSTA_UPDATE=always cargo test`. -->\n\n\
         An error means that the game fails or visibly misdraws. A warning marks what was probably not\n\
         meant. `kineo check --explain CODE` prints an entry, and `--allow CODE` turns a rule off.\n",
    );
    for (format, rules) in all_rules() {
        let mut rules = rules.iter().filter(|rule| rule.severity > Severity::Note).peekable();
        page.extend(rules.peek().map(|_| format!("\n## {format}\n")));
        page.extend(
            rules.map(|rule| {
                format!("\n### `{}` ({})\n\n{}\n", rule.code, rule.severity, rule.text())
            }),
        );
    }
    let path = project().join("docs/checks.md");
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "run `INSTA_UPDATE=always cargo test`");
}

#[test]
fn there_are_completions_and_a_manual_page_for_each_command() {
    let scratch = Scratch::new();
    crate::assert_has(&scratch.ok("completions bash").out, "--deny-warnings");
    scratch.ok("man man");
    assert!(["man/kineo.1", "man/kineo-render.1"].iter().all(|page| scratch.path(page).exists()));
}

#[test]
fn the_finding_in_the_readme_is_what_check_prints() {
    let scratch = Scratch::new();
    fs::rename(scratch.path("examples/balatro"), scratch.path("MyMod")).unwrap();
    let main = String::from_utf8(scratch.read("MyMod/main.lua")).unwrap();
    let hold = main.lines().find(|line| line.contains("[1] = 2")).unwrap().trim();
    scratch.write(
        "MyMod/main.lua",
        main.replace(hold, r#"direction = { "row", "backwards", "forward" },"#),
    );
    let printed = scratch.fails(1, "check MyMod").replace('\\', "/");
    let readme = fs::read_to_string(project().join("README.md")).unwrap();
    crate::assert_has(&readme, printed.split("\n\n").next().unwrap());
}
