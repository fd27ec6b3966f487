use std::process::Stdio;

use crate::{Scratch, assert_has, coin_sheet, files_below};

#[test]
fn no_command_writes_over_a_file_that_it_read() {
    let scratch = Scratch::new();
    let before = scratch.read("examples/art/coin.png");
    for command in
        ["render -o examples/art/../art/coin.png", "convert --force -o examples/art/coin.json"]
    {
        assert_has(
            &scratch.fails(1, &format!("{command} examples/art/coin.png --size 16x16")),
            "input",
        );
    }
    assert!(
        scratch.read("examples/art/coin.png") == before
            && !scratch.path("examples/art/coin.json").exists()
    );
}

#[test]
fn nor_over_an_image_that_the_input_refers_to_but_that_was_not_needed() {
    let scratch = Scratch::new();
    for image in ["2x/moth.png", "1x/jelly.png"] {
        let line =
            format!("render examples/balatro -s moth --at 0 -o examples/balatro/assets/{image}");
        assert_has(&scratch.fails(1, &line), "one of the input files");
    }
}

#[test]
fn convert_replaces_nothing_without_force_and_then_writes_nothing_at_all() {
    let scratch = Scratch::new();
    scratch.write("fire.png", "mine");
    assert_has(&scratch.fails(1, "convert examples/art/campfire.aseprite -o fire.json"), "--force");
    assert_eq!(
        (scratch.files(), scratch.read("fire.png")),
        (vec!["fire.png".to_owned()], b"mine".to_vec())
    );
    scratch.ok("convert examples/art/campfire.aseprite -o fire.json --force");
    assert_eq!(scratch.files(), ["fire.json", "fire.png"]);
}

#[test]
fn names_stay_inside_the_folder_and_never_overwrite_each_other() {
    let scratch = Scratch::new();
    let names = ["../../up", "a/b", "a:b", "A_B", "{frame}", "nul", "蛾"];
    coin_sheet(
        &scratch,
        "coin",
        &names.map(|name| format!(r#"{{ "name": "{name}", "frames": [0] }}"#)).join(","),
    );
    scratch.ok("render mod -o out/{animation}.png");
    assert_eq!(
        files_below(&scratch.path("out")),
        ["A_B_3.png", "_.._up.png", "_nul.png", "a_b.png", "a_b_2.png", "{frame}.png", "蛾.png"]
    );
}

#[test]
fn a_failed_job_leaves_no_file_or_folder() {
    let scratch = Scratch::new();
    let sheet = scratch.read("examples/art/coin.png");
    scratch.write("cut.png", &sheet[..sheet.len() / 2]);
    assert_has(&scratch.fails(1, "render cut.png --size 16x16 -o new/coin.gif"), "cut.png");
    assert_has(&scratch.fails(1, "convert cut.png --tiles 4x2 --to balatro -o new/mod"), "cut.png");
    assert!(!scratch.path("new").exists());
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let scratch = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended =
        scratch.command("info examples").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!(ended.status.code(), Some(0));
    assert!(!String::from_utf8(ended.stderr).unwrap().contains("panicked"));
}

#[cfg(unix)]
mod interrupted {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    use crate::{Ran, Scratch, assert_has};

    const RENDER: &str = "render examples/balatro -s moth --scale 2 -o old.gif";

    fn with_old_file() -> Scratch {
        let scratch = Scratch::new();
        scratch.write("old.gif", "old");
        scratch
    }

    /// A limit on the size of files fails a write half way, as a full disk does.
    #[test]
    fn a_full_disk_leaves_the_old_file_whole() {
        let scratch = with_old_file();
        let ran = scratch.run_in_shell(r#"trap '' XFSZ; ulimit -f 1; exec "$@""#, RENDER);
        assert_has(&ran.err, "cannot write");
        assert_eq!(
            (ran.status, scratch.files(), scratch.read("old.gif")),
            (Some(1), vec!["old.gif".into()], b"old".into())
        );
    }

    /// Unless its signal is ignored, the same limit kills the process in the middle of the write.
    #[test]
    fn a_kill_leaves_the_old_file_whole() {
        let scratch = with_old_file();
        let ran = scratch.run_in_shell(r#"ulimit -c 0; ulimit -f 1; exec "$@""#, RENDER);
        assert_eq!((ran.status, scratch.read("old.gif")), (None, b"old".into()));
    }

    #[test]
    fn a_read_only_folder_leaves_the_old_file_whole() {
        const NOBODY: u32 = 65534;
        let scratch = with_old_file();
        let set_mode =
            |mode| fs::set_permissions(scratch.path(""), fs::Permissions::from_mode(mode)).unwrap();

        // Permissions do not bind root, so root runs a copy that another user can reach.
        fs::hard_link(crate::KINEO, scratch.path("kineo"))
            .or_else(|_| fs::copy(crate::KINEO, scratch.path("kineo")).map(drop))
            .unwrap();
        let mut command = std::process::Command::new(scratch.path("kineo"));
        command.args(RENDER.split(' ')).current_dir(scratch.path(""));
        if scratch.path("old.gif").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        set_mode(0o555);
        let ran = Ran::from(command.output().unwrap());
        set_mode(0o755);
        assert_has(&ran.err, "cannot write");
        assert_eq!((ran.status, scratch.read("old.gif")), (Some(1), b"old".into()));
    }

    #[test]
    fn a_link_to_the_output_stays_a_link() {
        let scratch = Scratch::new();
        scratch.write("site/moth.gif", "old");
        std::os::unix::fs::symlink("site/moth.gif", scratch.path("old.gif")).unwrap();
        scratch.ok(RENDER);
        assert!(
            scratch.path("old.gif").is_symlink()
                && scratch.read("site/moth.gif").starts_with(b"GIF89a")
        );
    }
}
