//! Names that are one slip away from a name of the code.

use crate::sort;

const FILES: &str = "
--- build.rb
PQ_LIB_DIR, busy_threads, fork_worker, getUser, set, ProxyAgent, typechanged, mcpServer, short_name
--- docs/guide.md
Set `fork_worker`, or `PQ_LIB_DIR`.
--- README.md
TEXT";

#[test]
fn a_letter_a_plural_or_the_order_of_words() {
    let caught = [
        "See `busy_theads`.",
        "```sh\nenv LIB_PQ_DIR=/opt make\n```",
        "Turn on `fork_workers`.",
        "Use AgentProxy, as ProxyAgent says.",
        "`typechanged` has the format of `typechange`.",
    ];
    let clean = [
        "See `setUser`.",
        "All the `ProxyAgents` stop.",
        "```json\n{\"mcpServers\": {}}\n```",
        "```mermaid\nworker_fork --> fork_worker\n```",
        "It has a short_named part.",
    ];
    sort(FILES, "", &caught, &clean);
}
