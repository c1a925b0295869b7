//! Policies beside Z3 asked about each pair of rules, and a very long Trope IR pipeline.
//!
//! `cargo bench --bench formal`, with `z3` on PATH.

mod policies;
mod product;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use policies::{FIELDS, Policy};
use product::{Result, product, quantile, require, timed};
use serde_json::Value;

const RUNS: usize = 3;
/// With the time that each may take. Z3 races only the first.
const SIZES: [(usize, Duration); 2] =
    [(1_000, Duration::from_secs(1)), (10_000, Duration::from_secs(15))];
const EDGES: usize = 1_000_000;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    for (kind, is_satisfiable) in [("satisfiable", true), ("random", false)] {
        for (rules, goal) in SIZES {
            let (policy, path) =
                (Policy::generate(rules, is_satisfiable), folder.path().join("p.limn"));
            std::fs::write(&path, policy.text())?;
            let (time, names) = check(&path)?;
            let found = names.len();
            print!(
                "{rules} {kind} rules over {FIELDS} fields: {time:.2?} (goal {goal:?}), {found} findings"
            );
            if rules == SIZES[0].0 {
                let z3 = race(&policy, &names, &folder.path().join("pairs.smt2"))?;
                print!(", {:.3}x Z3 on the pairs alone ({z3:.2?})", time.div_duration_f64(z3));
            }
            println!();
        }
    }

    let path = folder.path().join("chain.json");
    write_chain(&path)?;
    let (time, answer) = timed(product("trope", &path)?)?;
    let witness = format!("e{}", EDGES - 1);
    require(serde_json::from_str::<Value>(&answer)?["witness"] == witness, "the witness is wrong")?;
    println!(
        "a chain of {EDGES} trope edges, {} MB: {time:.2?}",
        path.metadata()?.len() / 1_000_000
    );
    Ok(())
}

/// The median time, and the name of each finding.
fn check(path: &Path) -> Result<(Duration, Vec<String>)> {
    let (mut times, mut report) = (Vec::new(), String::new());
    for _ in 0..RUNS {
        let time;
        (time, report) = timed(product("policy", path)?)?;
        times.push(time);
    }
    let report: Value = serde_json::from_str(&report)?;
    let findings = report["findings"].as_array().into_iter().flatten();
    let names: Vec<String> =
        findings.filter_map(|it| it["name"].as_str()).map(Into::into).collect();
    require(report["unchecked"].is_null(), "a rule was not checked")?;
    require(names.iter().all(|name| name != "inconclusive"), "a check was given up")?;
    Ok((quantile(&mut times, 0.5), names))
}

fn race(policy: &Policy, names: &[String], script: &Path) -> Result<Duration> {
    std::fs::write(script, policy.pair_queries())?;
    let mut z3 = Command::new("z3");
    z3.arg(script);
    let (time, answers) = timed(z3)?;
    let ours =
        names.iter().filter(|it| *it == "require_forbid_conflict" || *it == "redundant_forbid");
    require(answers.matches("unsat").count() == ours.count(), "Z3 finds other pairs")?;
    Ok(time)
}

/// Each edge loses 1, and the floor allows for all but the last. They are listed last first.
fn write_chain(path: &Path) -> Result<()> {
    const KEPT: &str = r#""bearer":{"k":"Present"},"context":{"k":"Present"},"record":{"k":"Present"}},"bond":{"k":"Intact"},"merge":{"k":"Single"}"#;
    let loss = |delta: usize| format!(r#""quality":{{"k":"Attenuated","delta":{delta}}}"#);
    let mut out = BufWriter::new(File::create(path)?);
    write!(out, r#"{{"version":"0.2","profile":"prevent","nodes":[{{"id":"n0","type":"Trope"}}"#)?;
    (1..=EDGES).try_for_each(|at| write!(out, r#",{{"id":"n{at}","type":"Trope"}}"#))?;
    write!(out, r#"],"edges":["#)?;
    for at in (0..EDGES).rev() {
        let (ends, comma) = (
            format!(r#""inputs":["n{at}"],"output":"n{}""#, at + 1),
            if at > 0 { "," } else { "" },
        );
        writeln!(
            out,
            r#"{{"id":"e{at}","effect":"attenuate",{ends},"grade":{{"fate":{{{},{KEPT}}}}}{comma}"#,
            loss(1)
        )?;
    }
    write!(
        out,
        r#"],"use_model":{{"output":"n{EDGES}","floor":{{"fate":{{{}}}}}}}}}"#,
        loss(EDGES - 1)
    )?;
    Ok(out.flush()?)
}
