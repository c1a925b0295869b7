//! Runs the product as a user does: the binary in `ENTAILER`, or else a release build.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

static BINARY: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("ENTAILER").map(PathBuf::from).or_else(build));

fn build() -> Option<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--package=entailer", "--message-format=json"]);
    let messages = String::from_utf8(cargo.stderr(Stdio::inherit()).output().ok()?.stdout).ok()?;
    messages.lines().find_map(|it| Some(it.parse::<Value>().ok()?["executable"].as_str()?.into()))
}

pub fn product(command: &str, path: &Path) -> Result<Command> {
    let mut product = Command::new(BINARY.as_ref().ok_or("cannot build entailer")?);
    product.args(command.split(' ')).arg(path).args(["--json", "--no-cache"]);
    Ok(product)
}

pub fn timed(mut command: Command) -> Result<(Duration, String)> {
    let start = Instant::now();
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|cause| format!("cannot run {program}: {cause}"))?;
    Ok((start.elapsed(), String::from_utf8(output.stdout)?))
}

pub fn quantile(times: &mut [Duration], share: f64) -> Duration {
    times.sort_unstable();
    times[((times.len() - 1) as f64 * share) as usize]
}

pub fn require(condition: bool, otherwise: &str) -> Result<()> {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}
