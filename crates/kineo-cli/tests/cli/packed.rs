use crate::{Scratch, assert_has};

const CONVERT: &str = "convert examples/art/campfire.aseprite -a burn";

#[test]
fn a_mod_that_is_named_like_an_archive_is_packed() {
    let scratch = Scratch::new();
    for (out, manifest) in [("A.ccmod", "ccmod.json"), ("B.ZIP --to balatro", "manifest.json")] {
        let name = out.split(' ').next().unwrap();
        scratch.ok(&format!("{CONVERT} -o {out}"));
        let bytes = scratch.read(name);
        scratch.ok(&format!("{CONVERT} --force -o {out}"));
        assert!(scratch.read(name) == bytes);
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
        assert!(archive.by_name(manifest).is_ok());
        scratch.ok(&format!("check {name} --deny-warnings"));
    }
}

#[test]
fn a_folder_of_mods_includes_those_that_are_packed() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{CONVERT} -o mods/a.ccmod"));
    scratch.ok(&format!("{CONVERT} --to balatro -o mods/B.zip"));
    scratch.ok(&format!("{CONVERT} --to balatro -o mods/C"));
    assert_has(&scratch.ok("check mods --deny-warnings").out, "checked 3 sprites");
    scratch.write("mods/d.zip", "PK");
    assert_has(&scratch.fails(1, "check mods"), "`d.zip` is not a zip archive");
}

#[test]
fn any_other_archive_is_named_as_skipped() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{CONVERT} -o examples/crosscode/release.ccmod"));
    assert_has(&scratch.ok("check examples/crosscode --deny-warnings").out, "checked 1 sprite:");
    assert_has(&scratch.ok("info examples/crosscode").err, "`release.ccmod` is not opened");
    scratch.ok(&format!("{CONVERT} -o examples/old/a.ccmod"));
    assert_has(&scratch.ok("check examples").out, "warning[archive-skipped]");
}
