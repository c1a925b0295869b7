//! `entailer watch`, while files are saved.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::Value;

use crate::product::{Result, product, quantile, require};
use crate::workload::{LARGE, SMALL, Shape, Workload};

const SWITCHED_FILES: usize = 1_000;

/// Only a verdict that is lost takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

struct Watch<'a> {
    workload: &'a Workload,
    process: Child,
    revisions: Receiver<String>,
    /// On a busy machine, a save that was read before its event came is reported twice.
    passes_over_repeats: bool,
    facts: Vec<String>,
    rng: Rng,
}

impl<'a> Watch<'a> {
    fn start(workload: &'a Workload) -> Result<Self> {
        let mut process = product("watch", &workload.tree())?.stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(process.stdout.take().ok_or("no pipe")?).lines();
        let (sender, revisions) = mpsc::channel();
        std::thread::spawn(move || {
            lines.map_while(|it| it.ok()).try_for_each(|it| sender.send(it))
        });
        let (facts, rng) = (workload.facts(), Rng::with_seed(8));
        let mut watch =
            Self { workload, process, revisions, passes_over_repeats: false, facts, rng };
        watch.next().map(|_| watch)
    }

    fn next(&mut self) -> Result<Value> {
        Ok(self.revisions.recv_timeout(PATIENCE).map_err(|_| "no revision came")?.parse()?)
    }

    /// Denies a fact in some other document, by way of a symbol that is new each time, and takes
    /// the denial back. Returns the time from each save to its verdict.
    fn edit(&mut self, count: usize) -> Result<Vec<Duration>> {
        let mut times = Vec::new();
        while times.len() < count {
            let path = self.workload.document(self.rng.usize(..self.workload.document_count()));
            let (text, new) = (std::fs::read_to_string(&path)?, self.rng.u64(..));
            let fact = self.rng.choice(&self.facts).ok_or("no facts")?;
            let denial = format!("{text}```entailer\n{fact} -> n{new}\n~n{new}\n```\n");
            for (text, change) in [(denial, "added"), (text, "removed")] {
                let draft = path.with_extension("draft");
                std::fs::write(&draft, text)?;
                let start = Instant::now();
                std::fs::rename(&draft, &path)?;
                let mut revision = self.next()?;
                let is_a_repeat =
                    revision["added"][0].is_null() && revision["removed"][0].is_null();
                if is_a_repeat && self.passes_over_repeats {
                    revision = self.next()?;
                }
                times.push(start.elapsed());
                require(!revision[change][0].is_null(), "an edit did not change the findings")?;
            }
        }
        Ok(times)
    }

    /// A field of `/proc/PID/status`, in megabytes.
    fn memory(&self, field: &str) -> Result<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let value = status.split_whitespace().skip_while(|word| *word != field).nth(1);
        Ok(value.ok_or("no such field")?.parse::<u64>()? * 1_024 / 1_000_000)
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub fn saves() -> Result<()> {
    for claims in [SMALL, LARGE] {
        let workload = Workload::write(claims, Shape::Hub)?;
        let began = Instant::now();
        let mut watch = Watch::start(&workload)?;
        let (first, mut times) = (began.elapsed(), watch.edit(1_000)?);
        let [median, p99] = [0.5, 0.99].map(|share| quantile(&mut times, share));
        let (gain, peak) = (first.div_duration_f64(p99), watch.memory("VmHWM:")?);
        println!(
            "watch, {claims} claims: {median:.1?} median, {p99:.1?} at p99, {gain:.0}x faster than \
             the first revision, {peak} MB at the peak"
        );
    }
    Ok(())
}

pub fn soak() -> Result<()> {
    let workload = Workload::write(SMALL, Shape::Hub)?;
    let mut watch = Watch::start(&workload)?;
    watch.passes_over_repeats = true;
    let sizes = (0..10).map(|_| watch.edit(10_000).and_then(|_| watch.memory("VmRSS:")));
    println!("soak, MB after each 10,000 edits: {:?}", sizes.collect::<Result<Vec<_>>>()?);
    Ok(())
}

pub fn switch() -> Result<()> {
    let workload = Workload::write(SMALL, Shape::Hub)?;
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=Bench",
            "-c",
            "user.email=bench@example.com",
            "-c",
            "gc.auto=0",
        ]);
        let status = git.args(line.split(' ')).current_dir(workload.tree()).status()?;
        require(status.success(), &format!("git {line} failed"))
    };
    ["init -q -b one", "add .", "commit -qm One", "switch -qc two"]
        .into_iter()
        .try_for_each(git)?;
    for file in 0..SWITCHED_FILES {
        let path = workload.document(file * workload.document_count() / SWITCHED_FILES);
        let claims = format!("```entailer\nonly{}\n```\n", ["_a", "_b & ~only_a"][file % 2]);
        std::fs::write(&path, std::fs::read_to_string(&path)? + &claims)?;
    }
    git("commit -qam Two")?;
    let mut watch = Watch::start(&workload)?;
    git("switch -q one")?;
    let revision = watch.next()?;
    require(!revision["removed"][0].is_null(), "the switch mended nothing")?;
    // Had the switch made a second revision, it would be taken for that of the first edit.
    watch.edit(2)?;
    println!("switch, {SWITCHED_FILES} files: one revision, in {} ms", revision["elapsedMs"]);
    Ok(())
}
