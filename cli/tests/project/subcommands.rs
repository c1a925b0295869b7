//! Command lines and pasted help, against the tree that each kind of parser declares.

use crate::sort;

#[track_caller]
fn check(source: &str) {
    let files = format!(
        "{source}\n--- README.md\n# kiln\n\n```sh\nkiln pot add\nkiln oven fire\nTEXT\n```"
    );
    let clean = [
        "kiln oven burn",
        "kiln help oven",
        "kiln oven fire --soak 3",
        "kiln pot add vase",
        "kiln oven <command>",
    ];
    sort(&files, "`kiln oven` has no subcommand", &["kiln oven add", "kiln oven cool"], &clean);
    sort(&files, "`kiln pot add` has no flag `--soak`", &["kiln pot add --soak 3"], &[]);
    let help = |entry: &str| {
        format!(
            "```\n```text\nUsage: kiln oven [OPTIONS] <COMMAND>\n\nCommands:\n  {entry}  Does it, and\n        more  besides"
        )
    };
    sort(&files, "`kiln oven` has no subcommand `add`", &[&help("add")], &[&help("fire")]);
}

#[track_caller]
fn check_choices(source: &str) {
    let files = format!("{source}\n--- README.md\n# kiln\n\n```sh\nTEXT\n```");
    let clean =
        ["kiln oven fire --fuel gas", "kiln oven fire --fuel=$FUEL", "kiln oven fire --fuel FUEL"];
    sort(
        &files,
        "`--fuel` has no choice `coal`",
        &["kiln oven fire --fuel coal", "kiln oven fire --fuel=coal"],
        &clean,
    );
}

#[test]
fn clap() {
    let source = r#"
--- src/main.rs
#[derive(clap::Parser)]
enum Cli { Pot(pot::Args), #[command(subcommand)] Oven(Oven) }
#[derive(Subcommand)]
enum Oven { #[command(alias = "burn")] Fire { #[arg(long)] soak: u32, #[arg(long, value_enum)] fuel: Option<Fuel> } }
#[derive(ValueEnum)]
enum Fuel { Gas, Wood }
--- src/pot.rs
#[derive(Args)]
pub struct Args { #[command(subcommand)] command: Option<Pot> }
#[derive(Subcommand)]
enum Pot { Add { name: String } }"#;
    check(source);
    check_choices(source);
}

#[test]
fn cobra() {
    check(
        r#"
--- main.go
package main
var root = &cobra.Command{Use: "kiln"}
var pot = &cobra.Command{Use: "pot"}
var add = &cobra.Command{Use: "add [name]", RunE: run}
func init() { root.AddCommand(pot, newOven()); pot.AddCommand(add) }
--- oven.go
package main
func newOven() *cobra.Command {
    cmd := &cobra.Command{Use: "oven"}
    cmd.AddCommand(newFire())
    return cmd
}
func newFire() *cobra.Command {
    cmd := &cobra.Command{Use: "fire", Aliases: []string{"burn"}, RunE: run}
    cmd.Flags().Int("soak", 0, "hours at the top")
    return cmd
}"#,
    );
}

#[test]
fn argparse() {
    let source = r#"
--- kiln/cli.py
def main():
    parser = argparse.ArgumentParser()
    top = parser.add_subparsers()
    group = top.add_parser("pot")
    below = group.add_subparsers()
    command = below.add_parser("add")
    command.add_argument("name")
    group = top.add_parser("oven")
    below = group.add_subparsers()
    command = below.add_parser("fire", aliases=["burn"])
    command.add_argument("--soak")
    command.add_argument("--fuel", choices=["gas", "wood"])"#;
    check(source);
    check_choices(source);
}

#[test]
fn click() {
    let source = r#"
--- kiln/cli.py
import click
@click.group()
def cli(): ...
@cli.group()
def pot(): ...
@pot.command()
@click.argument("name")
def add(name): ...
@cli.group("oven")
def ovens(): ...
@ovens.command()
@click.option("--soak")
@click.option("--fuel", type=click.Choice(["gas", "wood"]))
def fire(soak, fuel): ...
ovens.add_command(fire, "burn")"#;
    check(source);
    check_choices(source);
}

#[test]
fn commander() {
    let source = r#"
--- src/cli.js
const program = new Command();
const pot = program.command('pot');
pot.command('add [name]').action(add);
const oven = new Command('oven');
oven.command('fire').alias('burn').option('--soak <hours>').addOption(new Option('--fuel <kind>').choices(['gas', 'wood']));
program.addCommand(oven);"#;
    check(source);
    check_choices(source);
}

#[test]
fn a_command_that_is_added_in_a_way_that_is_not_followed_may_be_anywhere() {
    let files = r#"
--- main.go
package main
var root = &cobra.Command{Use: "kiln"}
var pot = &cobra.Command{Use: "pot"}
var all = []*cobra.Command{&cobra.Command{Use: "oven"}}
func init() { root.AddCommand(pot); register(root, all) }
--- README.md
# kiln

`kiln TEXT`"#;
    sort(files, "has no subcommand `glaze`", &["glaze"], &["oven"]);
}
