//! Several processes, files as people save them, hostile trees, and interrupts.

#![cfg(test)]

#[cfg(target_os = "linux")]
mod hostile;
mod hosts;
#[cfg(target_os = "linux")]
mod interrupts;
mod limits;
mod saved;
#[path = "../support/mod.rs"]
mod support;

/// Claims that one pigeon more than there are holes each has a hole to itself. No solver refutes
/// them for many holes.
fn pigeonhole(holes: usize) -> String {
    let mut claims = Vec::new();
    for pigeon in 0..=holes {
        claims
            .push(Vec::from_iter((0..holes).map(|hole| format!("in{pigeon}_{hole}"))).join(" | "));
        for (other, hole) in (0..pigeon).flat_map(|other| (0..holes).map(move |it| (other, it))) {
            claims.push(format!("in{pigeon}_{hole} -> ~in{other}_{hole}"));
        }
    }
    claims.join("\n")
}
