//! A running `kineo view` on a small mod in a scratch folder.

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const BLOB: &str = "mod/assets/data/animations/blob.json";
pub(crate) const SHEET: &str = "mod/assets/media/blob.png";

/// A CrossCode sheet that loops through `frames` of `media/blob.png`.
pub(crate) fn blob(frames: &[u32]) -> String {
    let sheet = json!({ "src": "media/blob.png", "width": 2, "height": 2 });
    let idle = json!({ "name": "idle", "time": 0.1, "repeat": true, "frames": frames, "tileOffsets": [0] });
    json!({ "DOCTYPE": "MULTI_DIR_ANIMATION", "sheet": sheet, "shapeType": "Y_FLAT", "SUB": [idle] }).to_string()
}

/// Four columns and three rows of 2x2 cells. Red counts the cells in reading order.
pub(crate) fn sheet(green: u8) -> Vec<u8> {
    let image = RgbaImage::from_fn(8, 6, |x, y| Rgba([(x / 2 + y / 2 * 4) as u8, green, 0, 255]));
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

pub(crate) struct Folder(TempDir);

impl Folder {
    /// Holds `mod`, whose one sprite is `blob`.
    pub(crate) fn with_mod() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.save("mod/ccmod.json", r#"{ "id": "blobs", "version": "1.0.0" }"#);
        folder.save(BLOB, blob(&[0, 1]));
        folder.save(SHEET, sheet(0));
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Saves as many editors do, by renaming a new file over the old one.
    pub(crate) fn save(&self, name: &str, content: impl AsRef<[u8]>) {
        let (path, new) = (self.path(name), self.path(&format!("{name}.tmp")));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&new, content).unwrap();
        fs::rename(new, path).unwrap();
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kineo"));
        command.current_dir(&self.0);
        command
    }

    pub(crate) fn run(&self, line: &str) -> Output {
        self.command().args(line.split(' ')).output().unwrap()
    }

    pub(crate) fn view(self, line: &str) -> Preview {
        let mut command = self.command();
        command.args(["view", "--no-open"]).args(line.split(' '));
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let address = address.expect("an address is printed").unwrap();
        let (host, secret) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Preview { host: host.to_owned(), root: format!("/{secret}"), server, folder: self }
    }
}

pub(crate) struct Preview {
    pub(crate) host: String,
    pub(crate) root: String,
    server: Child,
    pub(crate) folder: Folder,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: Vec<u8>,
}

impl Reply {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Preview {
    /// `request` is a method and a path, and `headers` are lines without the last line break.
    pub(crate) fn send(&self, request: &str, headers: &str, body: &str) -> Reply {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        let framing = format!("Connection: close\r\nContent-Length: {}", body.len());
        let text = format!("{request} HTTP/1.1\r\n{headers}\r\n{framing}\r\n\r\n{body}");
        socket.write_all(text.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        socket.read_to_end(&mut bytes).unwrap();
        let body =
            bytes.split_off(bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.host), "")
    }

    pub(crate) fn post(&self, topic: &str, body: &str) -> Reply {
        self.send(&format!("POST {}api/{topic}", self.root), &format!("Host: {}", self.host), body)
    }

    pub(crate) fn catalogue(&self) -> Value {
        self.post("catalogue", r#"{ "version": 0 }"#).json()
    }

    /// Asks about the newest snapshot, and again if another replaced it meanwhile.
    pub(crate) fn ask(&self, topic: &str, mut question: Value) -> Reply {
        loop {
            question["version"] = self.catalogue()["version"].take();
            let reply = self.post(topic, &question.to_string());
            if reply.status != 409 {
                return reply;
            }
        }
    }

    /// The red and green of each shot's first pixel: its cell, and which sheet it came from.
    pub(crate) fn cells(&self, wish: Value) -> Vec<[u8; 2]> {
        let reply =
            self.ask("pictures", json!({ "wish": wish, "first": 0, "count": 99, "size": [2, 2] }));
        let pictures = reply.body.chunks(2 * 2 * 4).filter(|_| reply.status == 200);
        pictures.map(|picture| [picture[0], picture[1]]).collect()
    }

    pub(crate) fn blob_cells(&self) -> Vec<[u8; 2]> {
        self.cells(json!({ "sprite": "blob" }))
    }

    #[track_caller]
    pub(crate) fn wait_until(&self, holds: impl Fn(&Self) -> bool) {
        let begun = Instant::now();
        while !holds(self) {
            assert!(begun.elapsed() < Duration::from_secs(20), "still {}", self.catalogue());
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
