use crate::{Scratch, assert_has};

#[test]
fn a_path_that_leads_nowhere_is_an_error() {
    let scratch = Scratch::new();
    for option in ["--with", "--image", "--mask"] {
        for input in ["nova", "crosscode", "balatro", "kineo", "art/campfire.aseprite"] {
            assert_has(&scratch.fails(1, &format!("check examples/{input} {option} no")), option);
        }
    }
}

#[test]
fn options_that_do_nothing_get_one_warning() {
    let scratch = Scratch::new();
    for (line, said) in [
        ("balatro -s moth --size 10x10 --timing 3", "no use for --size, --timing"),
        ("balatro -s jelly --fps 2", "--speed"),
        ("nova/skiff.kdl --size 32x32 --include 0,0", "no use for --size, --include"),
        ("nova/skiff.kdl --facing e", "no use for --facing"),
        ("crosscode --image examples/art/coin.png --mask examples/art/coin.png", "--image, --mask"),
    ] {
        let printed = scratch.ok(&format!("render examples/{line} --at 0 -o out.png")).err;
        assert_has(&printed, said);
        assert_eq!(printed.matches("unused-option").count(), 1, "{printed}");
    }
}

#[test]
fn options_that_apply_get_none() {
    let scratch = Scratch::new();
    for line in [
        "art/coin.png --size 16x16 --fps 5 --timing 2 -o out.png",
        "nova/skiff.kdl --fps 5 -o out.png",
        "crosscode --facing e -o out.png",
        "balatro --facing e -o {sprite}.png",
    ] {
        let printed = scratch.ok(&format!("render examples/{line} --at 0")).err;
        assert!(!printed.contains("unused-option"), "{printed}");
    }
}

#[test]
fn kdl_reads_from_the_working_directory_unless_that_holds_the_home_folder() {
    let scratch = Scratch::new();
    let picture = r#"declare Picture { new (#128) { PNG = import "examples/art/coin.png"; }; };"#;
    scratch.write("downloads/main.kdl", picture);
    let refuses = |home: &str, options: &str| {
        let mut command = scratch.command(&format!("check downloads/main.kdl {options}"));
        command.envs(["HOME", "USERPROFILE"].map(|name| (name, scratch.path(home))));
        crate::Ran::from(command.output().unwrap()).out.contains("import-outside-project")
    };
    assert!(!refuses("..", ""));
    assert!(refuses(".", "") && refuses("downloads", ""));
    assert!(!refuses(".", "--with examples/art"));
}

#[test]
fn the_help_of_each_command_opens_with_its_summary_from_the_list() {
    let scratch = Scratch::new();
    let help = scratch.ok("--help").out;
    let list = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let listed: Vec<_> = list.map_while(|line| line.trim().split_once(' ')).collect();
    assert!(listed.len() > 7, "{help}");
    for (command, summary) in listed.into_iter().filter(|&(command, _)| command != "help") {
        let own = scratch.ok(&format!("{command} -h")).out;
        assert_eq!(own.lines().next(), Some(summary.trim()), "{command}");
    }
}
