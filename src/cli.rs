//! The command line.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::config::{Config, Setting};
use crate::{http, startup};

const EXAMPLE: &str = r#"With no command it serves. Then try:
  curl localhost:8080/v1/solve -d '{"game": "cliquer", "board": "dots:7"}'
and read the rest at http://localhost:8080/docs"#;

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLE)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A TOML file of settings. Variables override it, and flags override both
    #[arg(long, global = true, value_name = "FILE", env = "LUDOGRAPH_CONFIG")]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Start the service
    Serve,
    /// Run the jobs of a cluster, which --nats names
    Worker,
    /// Merge an export from /v1/cache/export into the data folder of a stopped service
    Import {
        /// The export, or - for standard input. It is trusted: its results are not proven again
        file: PathBuf,
    },
    /// Print the OpenAPI document
    Openapi,
}

/// The error is one line for the user.
pub fn run() -> Result<(), String> {
    let flags = Cli::command().args(Setting::all().map(flag)).get_matches();
    let cli = Cli::from_arg_matches(&flags).map_err(|error| error.to_string())?;
    match cli.command.unwrap_or(Command::Serve) {
        Command::Serve => startup::serve(&load(cli.config.as_deref(), &flags)?),
        Command::Worker => startup::work(&load(cli.config.as_deref(), &flags)?),
        Command::Import { file } => import(&load(cli.config.as_deref(), &flags)?, &file),
        Command::Openapi => {
            io::stdout().write_all(http::openapi::text().as_bytes()).map_err(|e| e.to_string())
        }
    }
}

fn flag(setting: Setting) -> Arg {
    let value_name = match setting.default.chars().next() {
        Some('"') => "TEXT",
        Some('[') => "LIST",
        _ => "NUMBER",
    };
    Arg::new(setting.name)
        .long(setting.name.replace('_', "-"))
        .value_name(value_name)
        .help(format!("{} [default: {}]", setting.help, setting.default))
        .help_heading("Settings")
        .env(setting.variable())
        .hide_env_values(true)
        .allow_negative_numbers(true)
        .global(true)
}

fn load(file: Option<&Path>, flags: &ArgMatches) -> Result<Config, String> {
    Config::load(file, |setting| flags.get_one::<String>(setting.name).cloned())
}

fn import(config: &Config, file: &Path) -> Result<(), String> {
    let name = file.display();
    let source: Box<dyn io::Read> = match file.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(file).map_err(|error| format!("cannot read {name}: {error}"))?),
    };
    let store = startup::open_store(config)?;
    let count =
        store.import(BufReader::new(source)).map_err(|reason| format!("{name}: {reason}"))?;
    println!("imported {count} results; the cache now holds {}", store.count());
    Ok(())
}
