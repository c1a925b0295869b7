//! Java, C#, Ruby, PHP and C++: their samples, flags, variables and manifests.

use crate::sort;

#[track_caller]
fn samples(source: &str, language: &str, caught: &[&str], clean: &[&str]) {
    sort(&format!("{source}\n--- README.md\n```{language}\nTEXT\n```"), "`", caught, clean);
}

#[test]
fn java() {
    let source = "--- src/dev/kiln/Oven.java
package dev.kiln;
public class Oven {
    public static Builder builder() { return null; }
    public void fire(int heat) {}
    public static class Builder {
        public Builder hours(int count) { return this; }
        public Oven build() { return null; }
    }
}
--- src/dev/kiln/Probe.java
package dev.kiln;
public class Probe extends Sensor {}
--- src/dev/kiln/Fired.java
package dev.kiln;
public @interface Fired { int heat(); }";
    let caught = [
        "import dev.kiln.Oven;\nOven.builder().hours(1).fire(2);",
        "Oven oven = make();\noven.unload();",
        "import dev.kiln.Oven;\nnew Oven().fire(1, 2);",
        "@Fired(degrees = 1)\nclass Pot {}",
    ];
    let clean = [
        "var oven = Oven.builder().hours(1).build();\noven.fire(2);\noven.toString();",
        "new Probe().calibrate();",
        "import org.other.Oven;\nnew Oven().unload();",
    ];
    samples(source, "java", &caught, &clean);
}

#[test]
fn csharp() {
    let source = "--- src/Oven.cs
namespace Kiln;
public sealed class Oven {
    public int Heat { get; set; }
    public Oven Fire(int hours = 1) => this;
}
public static class Extensions { public static void Vent(this Oven oven) {} }
--- src/Tray.cs
public partial class Tray { public int Size; }";
    let caught = [
        "var oven = new Oven { Degrees = 1 };",
        "new Oven().Fire().Unload();",
        "new Oven().Fire(minutes: 2);",
    ];
    samples(
        source,
        "csharp",
        &caught,
        &["new Oven { Heat = 1 }.Fire(hours: 2).Vent();", "new Tray().Unload();"],
    );
}

#[test]
fn ruby() {
    let source = "--- lib/oven.rb
module Kiln
  class Oven
    attr_reader :soak_hours
    def initialize(heat:, fuel: :gas); end
    def load_pots(pots); end
  end
end";
    let caught =
        ["Kiln::Oven.new(heat: 1, wood: 2)", "oven = Kiln::Oven.new(heat: 1)\noven.load_potts([])"];
    samples(
        source,
        "ruby",
        &caught,
        &[
            "Kiln::Oven.new(heat: 1).soak_hours",
            "Kiln::Oven.new(heat: 1).instance_variables",
            "Other::Oven.new(wood: 2)",
        ],
    );
}

#[test]
fn php() {
    let source = "--- src/Oven.php
<?php
namespace Kiln;
class Oven {
    use Vents;
    public const GAS = 1;
    public function __construct(public int $heat = 1) {}
}
--- src/Vents.php
<?php
trait Vents { public function vent(): self {} }
--- src/Tray.php
<?php
class Tray { public $size; public function __call($name, $given) {} }";
    let caught = [
        "use Kiln\\Oven;\n$oven = new Oven();\n$oven->unload();",
        "$oven = new Oven(fuel: 1);",
        "echo Oven::WOOD;",
    ];
    samples(
        source,
        "php",
        &caught,
        &[
            "$oven = new Oven(heat: Oven::GAS);\n$oven->vent();\necho $oven->heat;",
            "$tray = new Tray();\n$tray->unload();",
        ],
    );
}

#[test]
fn cpp() {
    let source = "--- include/oven.hpp
namespace kiln {
class Tray;
class Oven {
  public:
    int heat = 1;
    Tray *tray(int shelf);
};
class Tray { public: void load(); };
}";
    let caught = ["kiln::Oven oven;\noven.unload();", "Oven oven;\noven.tray(1)->unload();"];
    samples(
        source,
        "cpp",
        &caught,
        &["Oven oven;\noven.tray(oven.heat)->load();", "other::Oven oven;\noven.unload();"],
    );
}

#[test]
fn defaults_of_flags_variables_and_constants() {
    let cases = [
        (
            "A.java\nclass A { @Option(names = {\"-s\", \"--soak\"}, defaultValue = \"4\") int soak; }",
            "--soak",
        ),
        (
            "A.cs\nclass A { [Option('s', \"soak\", Default = 4)] public int Soak { get; set; } }",
            "--soak",
        ),
        (
            "A.cs\nclass A { string F() => Environment.GetEnvironmentVariable(\"KILN_SOAK\") ?? \"4\"; }",
            "KILN_SOAK",
        ),
        ("a.rb\nsoak = ENV.fetch(\"KILN_SOAK\", 4)", "KILN_SOAK"),
        (
            "a.php\n<?php\n$this->addOption('soak', null, InputOption::VALUE_REQUIRED, 'How long', 4);",
            "--soak",
        ),
        ("a.hpp\nstruct KilnOptions { int soak_hours = 4; };", "soak_hours"),
    ];
    for (source, name) in cases {
        sort(
            &format!("--- {source}\n--- README.md\n# kiln\n\n- `{name}`: How long. Default: TEXT."),
            "default",
            &["9"],
            &["4"],
        );
    }
}

#[test]
fn flags_that_a_parser_lacks() {
    let sources = [
        "a.rb\nOptionParser.new { |it| it.on(\"-s\", \"--soak-hours N\") }",
        "a.cpp\nvoid f() { app.add_option(\"-s,--soak-hours\", soak); }",
        "a.c\nstruct option all[] = { {\"soak-hours\", required_argument, 0, 's'} };",
    ];
    for source in sources {
        sort(
            &format!("--- {source}\n--- README.md\n# kiln\n\nRun `kiln TEXT 2`."),
            "--soak-days",
            &["--soak-days"],
            &["--soak-hours"],
        );
    }
}

#[test]
fn floors_of_manifests() {
    let cases = [
        (
            "setup.cfg\n[metadata]\nname = kiln\n[options]\npython_requires = >=3.10",
            "Python 3.8",
            "Python 3.10",
        ),
        (
            "setup.py\nsetup(name='kiln', python_requires='>=3.10')\n--- pyproject.toml\n[tool.ruff]",
            "Python 3.8",
            "Python 3.10",
        ),
        (
            "composer.json\n{\"name\": \"a/kiln\", \"require\": {\"php\": \"^7.4|^8.0\"}}",
            "PHP 7.2",
            "PHP 7.4",
        ),
        (
            "pom.xml\n<project><artifactId>kiln</artifactId><properties><java.version>11</java.version></properties></project>",
            "Java 1.8",
            "Java 11",
        ),
        ("build.gradle\nsourceCompatibility = JavaVersion.VERSION_11", "Java 8", "Java 11"),
        (
            "kiln.csproj\n<Project><PropertyGroup><TargetFrameworks>net8.0;net9.0</TargetFrameworks></PropertyGroup></Project>",
            ".NET 6",
            ".NET 8",
        ),
        (
            "kiln.gemspec\ns.name = 'kiln'\ns.required_ruby_version = '>= 3.1'",
            "Ruby 2.7",
            "Ruby 3.1",
        ),
        (
            "CMakeLists.txt\ncmake_minimum_required(VERSION 3.16...3.30)\nproject(kiln)",
            "CMake 3.10",
            "CMake 3.16",
        ),
    ];
    for (manifest, wrong, right) in cases {
        sort(
            &format!("--- {manifest}\n--- README.md\n# kiln\n\nkiln requires TEXT or later."),
            "requires",
            &[wrong],
            &[right],
        );
    }
}

#[test]
fn the_licence_and_the_scripts_of_composer() {
    let files = "--- composer.json\n{\"name\": \"a/kiln\", \"license\": \"MIT\", \"scripts\": {\"lint\": \"x\"}}\n--- CONTRIBUTING.md\nTEXT";
    sort(
        files,
        "has no script `check`",
        &["Run `composer run check`."],
        &["Run `composer run lint`, and `composer audit`."],
    );
    let files = files.replace("CONTRIBUTING.md\n", "README.md\n# kiln\n\n## License\n\n");
    sort(
        &files,
        "MIT",
        &["Licensed under the Apache-2.0 license."],
        &["Licensed under the MIT license."],
    );
}
