//! The command line: the page's path from link to report, with no browser.

use crate::experiment::bits::settings::TABLE;
use crate::experiment::{self, Experiment, MAX_SAVED_BYTES, Report};
use crate::export::{self, Origin};
use crate::link::table::{self, MAX_TABLE_BYTES};
use crate::link::{Link, LinkError};
use crate::views;
use clap::{Args, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  flipwise run ''                                    the OneMax paper's experiment
  flipwise run 'n=2000&actions=continuous&policy=1/n'
  flipwise run 'actions=paper&learner=flip-model&repeats=5'
  flipwise run 'policy=1/n&runs=2000&show=distribution' --out figures
  flipwise run 'problem=moving-peak&learner=qbea&repeats=30'";

/// Exact optimal mutation rates for evolutionary algorithms, and learners graded against them.
#[derive(Parser)]
#[command(name = "flipwise", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs a link, and prints its tables on a terminal, or else the JSON that the page downloads
    #[command(after_help = EXAMPLES)]
    Run(RunArgs),
    /// Lists the keys that a link may hold
    Keys,
}

#[derive(Args)]
struct RunArgs {
    /// A whole URL or just its fragment, in quotes; or a saved .json file, to compute it again
    link: String,
    /// Prints JSON on a terminal too
    #[arg(long, conflicts_with = "out")]
    json: bool,
    /// Writes the JSON, every figure and table, and the simulated runs into this new or empty folder instead
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// A policy to compare: a list of actions, or a table of states and actions. May repeat
    #[arg(long, value_name = "FILE")]
    policy_file: Vec<PathBuf>,
    /// How many threads to use; the numbers are the same for any [default: all cores]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("{}: {}", .0.display(), .1)]
    Input(PathBuf, String),
    #[error("cannot write to {}: {}", .0.display(), .1)]
    Output(PathBuf, io::Error),
}

/// Bad input exits with status 2, and a failure to write with 1.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(arguments) => arguments.execute(),
        Command::Keys => print(&keys()),
    };
    outcome.map(|()| ExitCode::SUCCESS).unwrap_or_else(|error| {
        eprintln!("flipwise: {error}");
        ExitCode::from(if matches!(error, Error::Output(..)) { 1 } else { 2 })
    })
}

impl RunArgs {
    fn execute(&self) -> Result<(), Error> {
        let link = self.link()?;
        let experiment = Experiment::read(&link).map_err(|error| self.name_file(error))?;
        if let Some(folder) = &self.out {
            prepare(folder).map_err(|cause| Error::Input(folder.clone(), cause))?;
        }
        let report = self.run(&experiment)?;
        match &self.out {
            Some(folder) => {
                export::each_file(&report, &link, &mut |name, bytes| fs::write(folder.join(name), bytes))
                    .map_err(|error| Error::Output(folder.clone(), error))
            }
            None if self.json || !io::stdout().is_terminal() => print(&export::json(&report, &link)),
            None => {
                let tables =
                    export::terminal::text(&views::panels(&report, &link), &Origin::of(&report, &link));
                print(&(tables + "\nAdd --json for every number, or --out FOLDER for the figures.\n"))
            }
        }
    }

    fn link(&self) -> Result<Link, Error> {
        let path = Path::new(&self.link);
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let mut link = if is_json && (path.is_file() || !self.link.contains(['&', '#'])) {
            read(path, MAX_SAVED_BYTES, export::saved_link)?
        } else {
            experiment::parse_link(&self.link)?
        };
        for path in &self.policy_file {
            let earlier = TABLE.optional_text(&link)?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // A table that stands alone needs no name.
            let is_alone = earlier.is_none() && self.policy_file.len() == 1;
            let tables = read(path, MAX_TABLE_BYTES, |text| {
                if is_alone { table::compact(text) } else { table::append(earlier, &name, text) }
            })?;
            link.set(TABLE.key, &tables);
        }
        Ok(link)
    }

    /// A fault in the only table is that of its file.
    fn name_file(&self, error: LinkError) -> Error {
        match &self.policy_file[..] {
            [path] if error.key == TABLE.key && !self.link.contains("table=") => {
                Error::Input(path.clone(), error.message)
            }
            _ => error.into(),
        }
    }

    fn run(&self, experiment: &Experiment) -> Result<Report, LinkError> {
        const TICKS: f64 = 1000.0;
        // The bar hides itself unless standard error is a terminal.
        let style =
            ProgressStyle::with_template("{bar:40} {percent}% {elapsed}").expect("the template is valid");
        let bar = ProgressBar::new(TICKS as u64).with_style(style);
        let report = experiment.run_on(self.threads, |share| bar.set_position((share * TICKS) as u64));
        bar.finish_and_clear();
        report
    }
}

/// Makes sure, before any work is spent, that the folder exists, is empty and takes files.
fn prepare(folder: &Path) -> Result<(), String> {
    if folder.is_file() {
        return Err("is a file; name a new folder".into());
    }
    // Files of an earlier experiment would be overwritten, or pass for this one's.
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err("is not empty; name a new folder".into());
    }
    let trial = folder.join(export::JSON_FILE);
    let written = fs::create_dir_all(folder).and_then(|()| File::create_new(&trial).map(drop));
    written.and_then(|()| fs::remove_file(&trial)).map_err(|error| format!("cannot be written to: {error}"))
}

/// Parses a file of at most `most` bytes, in UTF-8 or the encoding that its byte-order mark names.
fn read<T>(path: &Path, most: usize, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Error> {
    let mut bytes = Vec::new();
    let parsed = match File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes)) {
        Ok(length) if length > most => Err(format!("it is larger than {most} bytes")),
        Ok(_) => parse(&encoding_rs::UTF_8.decode(&bytes).0),
        Err(error) => Err(error.to_string()),
    };
    parsed.map_err(|cause| Error::Input(path.to_owned(), cause))
}

fn print(text: &str) -> Result<(), Error> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Output("standard output".into(), error))
        }
        _ => Ok(()),
    }
}

fn keys() -> String {
    let mut entries: Vec<String> = Vec::new();
    for setting in experiment::all_settings() {
        let default =
            if setting.default.is_empty() { String::new() } else { format!("; default {}", setting.default) };
        let entry = format!(
            "{:12} {}. {}\n{:12} Takes {}{default}.\n",
            setting.key,
            setting.label,
            setting.help,
            "",
            setting.allowed()
        );
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    }
    entries.concat()
}
