//! Samples of configuration and dotted keys, against the types that they are read into.

use crate::sort;

const CAUGHT: &[&str] = &[
    "```yaml\nserver:\n  max-jobs: 1\n  log: json\n  threads: 2\n```",
    "```toml\n[server]\nmax-jobs = 1\nlog = \"json\"\nthreads = 2\n```",
    "```json\n{\"server\": {\"max-jobs\": 1, \"log\": \"json\", \"threads\": 2}}\n```",
    "```ini\n[server]\nmax-jobs = 1\nlog = json\nthreads = 2\n```",
    "`kiln.yaml`:\n\n```yaml\nserver:\n  threads: 2\n```",
    "Set `server.max-jobs`, `server.log`, `server.labels` and `server.threads`.",
];

const CLEAN: &[&str] = &[
    "```yaml\nserver:\n  max-jobs: 1\n  log: json\n  labels:\n    threads: a\n```",
    "```yaml\nserver:\n  max-jobs: 1\n  log: <format>\n  ...\n```",
    "```yaml\nserver:\n  threads: 2\n  image: kiln\n  restart: always\n```",
    "Open `server.threads`.",
];

const WRONG_VALUE: &str = "```yaml\nserver:\n  max-jobs: 1\n  log: xml\n```";

#[track_caller]
fn check(source: &str, has_choices: bool) {
    let files = format!("{source}\n--- README.md\n# kiln\n\nTEXT");
    sort(&files, "`server` has no key `threads`", CAUGHT, CLEAN);
    if has_choices {
        sort(&files, "`server.log` has no value `xml`", &[WRONG_VALUE], &[]);
    }
}

#[test]
fn serde() {
    let source = r#"
--- src/config.rs
#[derive(serde::Deserialize)]
struct Config { server: Option<Server> }
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Server { max_jobs: u32, #[serde(flatten)] output: Output, labels: HashMap<String, String> }
#[derive(Deserialize)]
struct Output { #[serde(rename = "log")] format: Format }
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format { Json, Plain }"#;
    check(source, true);
    let restyled = "```yaml\nserver:\n  maxJobs: 1\n  log: json\n  labels: {}\n```";
    sort(&format!("{source}\n--- README.md\nTEXT"), "max-jobs", &[restyled], &[]);
}

#[test]
fn go_tags() {
    let source = r#"
--- config.go
package main
type Config struct { Server *Server `yaml:"server"` }
type Server struct {
    Output `yaml:",inline"`
    Jobs int `yaml:"max-jobs"`
    Labels map[string]string `yaml:"labels"`
}
type Output struct { Format string `yaml:"log"` }"#;
    check(source, false);
}

#[test]
fn pydantic() {
    let source = r#"
--- kiln/config.py
class Output(BaseModel):
    log: Literal["json", "plain"] = "json"
class Server(Output):
    jobs: int = Field(alias="max-jobs")
    labels: dict[str, str]
class Config(BaseModel):
    server: Server | None"#;
    check(source, true);
}

#[test]
fn zod_and_interfaces() {
    let zod = "
--- src/config.ts
import { z } from 'zod';
const server = z.object({ 'max-jobs': z.number(), log: z.enum(['json', 'plain']).optional(), labels: z.record(z.string()) });
export const config = z.object({ server }).strict();";
    let interfaces = "
--- src/config.ts
interface Output { log: 'json' | 'plain' }
interface Server extends Output { 'max-jobs'?: number; labels: Record<string, string> }
export type Config = { server: Partial<Server> };";
    check(zod, true);
    check(interfaces, true);
}

#[test]
fn json_schema_and_helm_values() {
    let schema = r##"
--- config.schema.json
{"properties": {"server": {"$ref": "#/$defs/server"}},
 "$defs": {"server": {"additionalProperties": false, "properties": {
   "max-jobs": {"type": "integer"}, "log": {"enum": ["json", "plain"]},
   "labels": {"additionalProperties": {"type": "string"}}}}}}"##;
    check(schema, true);
    check(
        "\n--- Chart.yaml\nname: kiln\n--- values.yaml\nserver:\n  max-jobs: 1\n  log: json\n  labels: {}",
        false,
    );
}
