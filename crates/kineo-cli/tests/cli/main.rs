//! The `kineo` binary, used as people use it.

mod check;
mod docs;
mod limits;
mod listing;
mod options;
mod packed;
mod render;
mod saving;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

const KINEO: &str = env!("CARGO_BIN_EXE_kineo");

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A folder to run commands in, with a copy of the examples.
struct Scratch(TempDir);

/// How a command ended.
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Scratch {
    fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        for file in files_below(&project().join("examples")) {
            let file = format!("examples/{file}");
            scratch.write(&file, fs::read(project().join(&file)).unwrap());
        }
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// All files but the examples.
    fn files(&self) -> Vec<String> {
        files_below(self.0.path())
            .into_iter()
            .filter(|file| !file.starts_with("examples/"))
            .collect()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(KINEO);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// Runs a command from a shell script, in which it is `"$@"`.
    #[cfg(unix)]
    fn run_in_shell(&self, script: &str, line: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, "sh", KINEO]).args(shlex::split(line).unwrap());
        shell.current_dir(self.0.path()).output().unwrap().into()
    }

    #[track_caller]
    fn ok(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "kineo {line}\n{}{}", ran.out, ran.err);
        ran
    }

    /// What a command prints as it fails with `status`.
    #[track_caller]
    fn fails(&self, status: i32, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(status), "kineo {line}\n{}{}", ran.out, ran.err);
        ran.out + &ran.err
    }

    fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).out).unwrap()
    }
}

/// The sorted paths of all files below `folder`, hidden ones too, with forward slashes.
fn files_below(folder: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    files
        .map(|file| file.path().strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/"))
        .collect()
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "`{wanted}` is not in:\n{text}");
}

/// A CrossCode sheet on the coin's image, with these nodes below its root.
fn coin_sheet(scratch: &Scratch, name: &str, nodes: &str) {
    scratch.write("mod/assets/media/coin.png", scratch.read("examples/art/coin.png"));
    let sheet = r#"{ "src": "media/coin.png", "width": 16, "height": 16, "xCount": 4 }"#;
    let text = format!("{{\n  \"sheet\": {sheet},\n  \"SUB\": [\n    {nodes}\n  ]\n}}\n");
    scratch.write(&format!("mod/assets/data/animations/{name}.json"), text);
}
