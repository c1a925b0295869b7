//! Extras, features, build options, the inputs of an action, and routes.

use crate::sort;

#[test]
fn extras() {
    let files = "
--- pyproject.toml
[project]
name = \"kiln\"
[project.optional-dependencies]
gas-oven = []
--- README.md
```sh
TEXT
```";
    let caught = [
        "pip install 'kiln[gas-oven,wood]'",
        "uv pip install -e \".[wood]\"",
        "pip install kiln[wood]==1.0",
    ];
    sort(
        files,
        "`kiln` has no extra `wood`",
        &caught,
        &["pip install kiln[gas_oven]", "pip install other[wood]", "pip install kiln[EXTRA]"],
    );
    sort(
        &files.replace("[project]\n", "[project]\ndynamic = [\"optional-dependencies\"]\n"),
        "",
        &[],
        &caught,
    );
}

#[test]
fn cargo_features() {
    let files = "
--- Cargo.toml
[package]
name = \"kiln\"
[features]
gas = []
[dependencies]
serde = { version = \"1\", optional = true }
--- README.md
TEXT";
    let caught = [
        "`cargo build --features gas,wood`",
        "`cargo add kiln -F wood`",
        "```toml\n[dependencies]\nkiln = { version = \"1\", features = [\"wood\"] }\n```",
    ];
    let clean = [
        "`cargo build --features \"gas serde serde/derive\"`",
        "`cargo install other --features wood`",
        "```toml\nother = { version = \"1\", features = [\"wood\"] }\n```",
    ];
    sort(files, "`kiln` has no feature `wood`", &caught, &clean);
}

#[test]
fn cmake_options() {
    let files = "
--- CMakeLists.txt
option(KILN_GAS \"Burn gas (or not)\" ON)
set(KILN_HEAT 900 CACHE STRING \"Degrees\")
--- cmake/more.cmake
if(KILN_VENT)
--- README.md
Run `cmake TEXT ..`";
    let clean = [
        "-DKILN_GAS=OFF -DKILN_HEAT=1",
        "-DKILN_VENT=ON",
        "-DKILN_DIR=/opt",
        "-DBUILD_TESTING=ON -DZLIB_WOOD=1",
    ];
    sort(files, "has no option `KILN_WOOD`", &["-DKILN_WOOD=ON"], &clean);
}

#[test]
fn inputs_of_the_action() {
    let files = "
--- action.yml
inputs:
  heat: {}
--- README.md
# kiln

```yaml
- uses: TEXT
```";
    let caught = ["potters/kiln@v1\n  with:\n    fuel: gas"];
    sort(
        files,
        "has no input `fuel`",
        &caught,
        &["potters/kiln@v1\n  with:\n    Heat: 1", "potters/wheel@v1\n  with:\n    fuel: gas"],
    );
}

#[test]
fn routes_of_a_description() {
    let files = "
--- openapi.yaml
openapi: 3.0.0
servers:
  - url: https://api.kiln.dev/v2
paths:
  /ovens/{id}: {}
--- README.md
```sh
curl TEXT
```";
    let clean = [
        "https://api.kiln.dev/v2/ovens/7?full=1",
        "https://other.example/v1/ovens/7",
        "https://api.kiln.dev/health",
    ];
    sort(files, "has no route `/v1/ovens/7`", &["-s \"https://api.kiln.dev/v1/ovens/7\""], &clean);
}

#[test]
fn routes_of_the_code() {
    let files = "
--- kiln/api.py
@router.get(\"/ovens/{id}\")
def oven(id): ...
@router.post(\"/pots\")
def pots(): ...
--- README.md
```sh
curl localhost:8000/api/ovens/7
curl -X POST localhost:8000/api/pots
curl TEXT
```";
    sort(
        files,
        "has no route `/api/glazes`",
        &["localhost:8000/api/glazes"],
        &["localhost:9090/api/glazes", "localhost:8000/api/ovens/blue"],
    );
}
