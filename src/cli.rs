//! The command line: the page's path from link to report, with no browser.

use crate::experiment::{
    Experiment, MAX_SAVED_BYTES, Report, bits, {self},
};
use crate::export;
use crate::link::table::{self, MAX_TABLE_BYTES};
use crate::link::{Link, LinkError};
use clap::{Args, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use std::fs::{
    File, {self},
};
use std::io::{
    Read, Write, {self},
};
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
    /// Runs a link, and prints the JSON that the page downloads
    #[command(after_help = EXAMPLES)]
    Run(Source),
    /// Lists the keys that a link may hold
    Keys,
}

#[derive(Args)]
struct Source {
    /// A whole URL or just its fragment, in quotes; or a saved .json file, to compute it again
    link: String,
    /// Writes the JSON, every figure and table, and the simulated runs into this new or empty folder instead
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// A policy to compare, as CSV with a column of states and one of actions
    #[arg(long, value_name = "FILE")]
    policy_file: Option<PathBuf>,
    /// How many threads to use; the numbers are the same for any [default: all cores]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("{}: {}", .0.display(), .1)]
    Input(PathBuf, String),
    #[error("cannot write: {0}")]
    Output(#[from] io::Error),
}

/// Bad input exits with status 2, and a failure to write with 1.
pub fn main() -> ExitCode {
    match Cli::parse().command.obey() {
        Ok(()) => ExitCode::SUCCESS,
        Err(Fault::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("flipwise: {fault}");
            ExitCode::from(if matches!(fault, Fault::Output(_)) { 1 } else { 2 })
        }
    }
}

impl Command {
    fn obey(self) -> Result<(), Fault> {
        let text = match self {
            Self::Run(source) => {
                let link = source.link()?;
                match &source.out {
                    Some(folder) => return source.export(&link, folder),
                    None => source.run(&link)?.to_json(),
                }
            }
            Self::Keys => keys(),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

impl Source {
    fn link(&self) -> Result<Link, Fault> {
        let mut link = if self.link.to_lowercase().ends_with(".json") && !self.link.contains('=') {
            let path = Path::new(&self.link);
            let saved = read(path, MAX_SAVED_BYTES).and_then(|bytes| export::saved_link(&bytes));
            saved.map_err(|cause| Fault::Input(path.to_owned(), cause))?
        } else {
            experiment::parse_link(&self.link)?
        };
        if let Some(path) = &self.policy_file {
            let table = read(path, MAX_TABLE_BYTES).and_then(|bytes| table::compact(&bytes));
            link.push(bits::settings::TABLE.key, &table.map_err(|cause| Fault::Input(path.clone(), cause))?);
        }
        Ok(link)
    }

    fn export(&self, link: &Link, folder: &Path) -> Result<(), Fault> {
        // Files of an earlier experiment would be overwritten, or pass for this one's.
        if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Fault::Input(folder.to_owned(), "is not empty; name a new folder".into()));
        }
        let report = self.run(link)?;
        fs::create_dir_all(folder)?;
        Ok(export::each_file(&report, link, &mut |name, bytes| fs::write(folder.join(name), bytes))?)
    }

    fn run(&self, link: &Link) -> Result<Report, Fault> {
        const TICKS: f64 = 1000.0;
        let experiment = Experiment::read(link)?;
        // The bar hides itself unless standard error is a terminal.
        let style =
            ProgressStyle::with_template("{bar:40} {percent}% {elapsed}").expect("the template is valid");
        let bar = ProgressBar::new(TICKS as u64).with_style(style);
        let report = experiment.run_on(self.threads, |share| bar.set_position((share * TICKS) as u64));
        bar.finish_and_clear();
        Ok(report?)
    }
}

/// A file's bytes, unless there are more than `most`.
fn read(path: &Path, most: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    if bytes.len() > most { Err(format!("it is larger than {most} bytes")) } else { Ok(bytes) }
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
