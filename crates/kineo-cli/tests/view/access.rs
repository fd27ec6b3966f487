//! Who is answered, and with what.

use std::fs;

use serde_json::json;

use crate::preview::{Folder, sheet};

#[test]
fn the_address_is_on_loopback_with_a_new_secret_each_time() {
    let [one, other] = [(); 2].map(|()| Folder::with_mod().view("mod"));
    assert!(one.host.starts_with("127.0.0.1:"));
    assert_ne!(one.root, other.root);
    assert_eq!(one.get(&one.root).status, 200);
    for path in ["/", "/main.js", &other.root] {
        assert_eq!(one.get(path).status, 404, "{path}");
    }
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let preview = Folder::with_mod().view("mod");
    let request = format!("POST {}api/catalogue", preview.root);
    let status = |headers: &str| preview.send(&request, headers, r#"{ "version": 0 }"#).status;
    assert_eq!(status("Host: localhost:80\r\nOrigin: http://localhost:80"), 200);
    for headers in [
        "Host: example.test",
        "Host: localhost.example.test:80",
        "Accept: */*",
        "Host: localhost:80\r\nOrigin: http://example.test",
        "Host: localhost:80\r\nOrigin: http://localhost:81",
        "Host: localhost:80\r\nOrigin: null",
    ] {
        assert_eq!(status(headers), 403, "{headers}");
    }
}

#[test]
fn every_file_of_the_page_is_served_and_may_load_nothing_from_elsewhere() {
    let preview = Folder::with_mod().view("mod");
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/page")).unwrap().flatten();
    for file in files.filter(|file| file.file_name() != "types.js") {
        let reply = preview.get(&format!("{}{}", preview.root, file.file_name().display()));
        assert_eq!(reply.body, fs::read(file.path()).unwrap(), "{file:?}");
        assert!(reply.head.contains("Content-Security-Policy: default-src 'self';"));
    }
}

#[test]
fn no_file_is_served_but_the_images_that_a_sprite_uses() {
    let folder = Folder::with_mod();
    folder.save("mod/assets/media/private.png", sheet(1));
    let preview = folder.view("mod");
    for path in ["ccmod.json", "mod/ccmod.json", "../mod/ccmod.json", "api/catalogue"] {
        assert_eq!(preview.get(&format!("{}{path}", preview.root)).status, 404, "{path}");
    }
    let image = |name| preview.ask("sheet", json!({ "sprite": "blob", "image": name }));
    assert_eq!(image("media/blob.png").body.len(), 8 * 6 * 4);
    assert_eq!(image("media/private.png").json()["code"], "unknown-name");
}

#[test]
fn questions_that_make_no_sense_are_refused_and_the_server_goes_on() {
    let preview = Folder::with_mod().view("mod");
    assert_eq!(preview.post("take", "{").status, 400);
    assert_eq!(preview.post("take", r#"{ "version": 99, "sprite": "blob" }"#).status, 409);
    assert_eq!(preview.post("take", &" ".repeat(3 << 20)).status, 413);
    let wish = json!({ "sprite": "blob" });
    let beyond = json!({ "wish": wish, "first": u64::MAX, "count": u64::MAX, "size": [0, 0] });
    assert_eq!(preview.ask("pictures", beyond).status, 422);
    let huge = json!({ "wish": wish, "format": "gif", "scale": 60_000, "boxes": false });
    assert_eq!(preview.ask("download", huge).json()["code"], "too-large");
    assert_eq!(preview.blob_cells(), [[0, 0], [1, 0]]);
}

#[test]
fn a_wrong_path_sprite_or_port_stops_it_at_once() {
    let preview = Folder::with_mod().view("mod");
    let port = preview.host.rsplit(':').next().unwrap();
    for (line, complaint) in [
        ("nowhere", "cannot read `nowhere`"),
        ("mod -s blub", "there is no sprite `blub`"),
        ("mod -a run", "has no animation `run`"),
        (&format!("mod --port {port}"), "cannot listen on port"),
    ] {
        let output = preview.folder.run(&format!("view --no-open {line}"));
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(complaint), "{output:?}");
    }
}
