//! The `burnish-fuzz` command.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::num::NonZero;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, panic, thread};

use anyhow::{Context, Result, ensure};
use burnish_core::Goal;
use burnish_fuzz::campaign::{Campaign, Tally};
use burnish_fuzz::engine::{Behaviour, Engine, External, Hermes, Node, QuickJs};
use burnish_fuzz::flags::Flags;
use burnish_fuzz::generator::Grammar;
use burnish_fuzz::judge::Judge;
use burnish_fuzz::program::Program;
use burnish_fuzz::{reduce, survey};
use clap::{Args, Parser};
use indicatif::ProgressBar;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Finds programs that burnish miscompiles, and makes them small
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Compile generated programs at every level, and compare what they do
    Run(Run),
    /// Take a miscompiled program down to a few lines and one rewrite
    Reduce(Reduce),
    /// Print the program of one seed
    Show {
        seed: u64,
        #[command(flatten)]
        grammar: GrammarChoice,
    },
    /// Measure the generated programs themselves, and with Node compare the two engines on them
    Survey {
        #[arg(long, value_name = "FROM..TO", value_parser = seed_range, default_value = "0..2000")]
        seeds: Range<u64>,
        #[command(flatten)]
        node: NodeChoice,
        #[command(flatten)]
        grammar: GrammarChoice,
    },
}

#[derive(Args)]
struct Run {
    /// The seeds to check; `FROM..` has no end [default: from a random one]
    #[arg(long, value_name = "FROM..TO", value_parser = seed_range, required_unless_present = "seconds")]
    seeds: Option<Range<u64>>,
    /// Stop after this long
    #[arg(long)]
    seconds: Option<u64>,
    /// Compile each program once at each level, and leave out the other checks
    #[arg(long, conflicts_with = "level")]
    levels_only: bool,
    /// Stop after this many failures
    #[arg(long, value_name = "N", default_value_t = 20)]
    max_failures: usize,
    /// [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Where failures are saved
    #[arg(long, value_name = "DIR", default_value = "target/fuzz")]
    out: PathBuf,
    #[command(flatten)]
    node: NodeChoice,
    /// Run every program on Node instead of QuickJS
    #[arg(long)]
    all_on_node: bool,
    /// Run every script on Hermes instead. $HERMES names the binary of V1
    #[arg(long, value_name = "SETUP", value_parser = Hermes::SETUPS, conflicts_with = "all_on_node")]
    engine: Option<String>,
    #[command(flatten)]
    grammar: GrammarChoice,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Args)]
struct Reduce {
    /// A JavaScript file that shows the fault in what it prints. It is left as it is
    file: PathBuf,
    /// Run it on this Node, in a bare realm, instead of QuickJS
    #[arg(long, value_name = "PATH", conflicts_with = "command")]
    node: Option<PathBuf>,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    /// Run it as `COMMAND FILE` instead, and compare standard output and exit status
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Args)]
struct NodeChoice {
    /// Node 24 or later, to check QuickJS against [default: $BURNISH_NODE]
    #[arg(long, value_name = "PATH")]
    node: Option<PathBuf>,
}

#[derive(Args)]
struct GrammarChoice {
    /// Take every idiom from this rule of the grammar
    #[arg(long, value_name = "RULE")]
    focus: Option<String>,
    /// Read the grammar from this folder instead of using the built-in copy
    #[arg(long, value_name = "DIR")]
    grammar: Option<PathBuf>,
}

impl NodeChoice {
    fn path(self) -> Option<PathBuf> {
        self.node.or_else(|| env::var_os("BURNISH_NODE").map(PathBuf::from))
    }
}

impl GrammarChoice {
    fn load(&self) -> Result<Grammar> {
        let mut grammar = self.grammar.as_deref().map_or_else(|| Ok(Grammar::built_in()), Grammar::read)?;
        self.focus.iter().try_for_each(|rule| grammar.focus(rule))?;
        Ok(grammar)
    }
}

fn seed_range(text: &str) -> Result<Range<u64>> {
    let (from, to) = text.split_once("..").context("expected FROM..TO")?;
    let seeds = from.parse()?..if to.is_empty() { u64::MAX } else { to.parse()? };
    ensure!(!seeds.is_empty(), "the range is empty; TO is not included");
    Ok(seeds)
}

fn main() -> Result<ExitCode> {
    let succeeded = match Command::parse() {
        Command::Run(arguments) => run(arguments)?,
        Command::Reduce(arguments) => reduce_file(arguments)?,
        Command::Show { seed, grammar } => {
            let program = grammar.load()?.generate(seed);
            write!(io::stdout(), "// Save as .{}\n{}", program.extension(), program.text)?;
            true
        }
        Command::Survey { seeds, node, grammar } => {
            let mut node = node.path().map(|path| Node::start(&path, Node::TIMEOUT_FOR_GENERATED)).transpose()?;
            let survey =
                survey::survey(&grammar.load()?, seeds, &mut QuickJs::for_generated_programs()?, node.as_mut())?;
            writeln!(io::stdout(), "{survey}")?;
            survey.flaws.is_empty()
        }
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn run(arguments: Run) -> Result<bool> {
    let campaign = Campaign {
        compiler: burnish_core::compile,
        grammar: arguments.grammar.load()?,
        seeds: arguments.seeds.unwrap_or_else(|| fastrand::u64(..1 << 40)..u64::MAX),
        duration: arguments.seconds.map(Duration::from_secs),
        flags: arguments.flags,
        levels_only: arguments.levels_only,
        node: arguments.node.path(),
        all_on_node: arguments.all_on_node,
        hermes: arguments.engine,
        threads: arguments.threads.map_or_else(thread::available_parallelism, Ok)?.get(),
        max_failures: arguments.max_failures,
    };
    ensure!(campaign.node.is_some() || !campaign.all_on_node, "--all-on-node needs --node or $BURNISH_NODE");
    ensure!(campaign.node.is_some() || campaign.hermes.is_none(), "--engine needs --node or $BURNISH_NODE");
    let out = &arguments.out;
    fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
    // A hang or a stack overflow in the compiler leaves no report, so each thread writes its current seed to a file.
    let markers: Vec<_> = (0..campaign.threads).map(|thread| out.join(format!("current-seed-{thread}"))).collect();
    let files = markers.iter().map(File::create).collect::<Result<Vec<_>, _>>()?;
    let Range { start, end } = campaign.seeds;
    let bar = if end == u64::MAX { ProgressBar::new_spinner() } else { ProgressBar::new(end - start) };
    let began = Instant::now();
    print_each_panic_once();
    let tally = campaign.run(|thread, seed| {
        bar.inc(1);
        let mut file = &files[thread];
        file.rewind()?;
        Ok(file.write_all(format!("{seed}\n").as_bytes())?)
    })?;
    bar.finish_and_clear();
    markers.iter().try_for_each(fs::remove_file)?;
    save_failures(&tally, out)?;
    writeln!(io::stdout(), "{tally} (from seed {start}, in {:.1?})", began.elapsed())?;
    Ok(tally.failures.is_empty())
}

fn save_failures(tally: &Tally, folder: &Path) -> Result<()> {
    for finding in &tally.failures {
        let (seed, extension) = (finding.seed, finding.program.extension());
        fs::write(folder.join(format!("{seed}.{extension}")), &finding.program.text)?;
        fs::write(folder.join(format!("{seed}.txt")), finding.to_string())?;
        if let Some(reduction) = &finding.reduction {
            fs::write(folder.join(format!("{seed}.reduced.{extension}")), &reduction.program.text)?;
        }
    }
    Ok(())
}

/// Reducing a panic repeats it hundreds of times.
fn print_each_panic_once() {
    let print = panic::take_hook();
    let seen = std::sync::Mutex::new(std::collections::HashSet::new());
    panic::set_hook(Box::new(move |info| {
        if seen.lock().is_ok_and(|mut seen| seen.insert(info.location().map(ToString::to_string))) {
            print(info);
        }
    }));
}

fn reduce_file(arguments: Reduce) -> Result<bool> {
    let Reduce { file, node, timeout, command, flags } = arguments;
    let program = read_program(&file)?;
    let mut engine: Box<dyn Engine> = match (command.split_first(), node) {
        (Some((program, arguments)), _) => Box::new(External {
            program: program.clone(),
            arguments: arguments.to_vec(),
            folder: std::path::absolute(&file)?.parent().context("the file is in no folder")?.to_owned(),
            timeout: Duration::from_secs(timeout),
        }),
        (None, Some(node)) => Box::new(Node::start(&node, Duration::from_secs(timeout))?),
        (None, None) => Box::new(QuickJs::new(timeout * QuickJs::POLLS_PER_SECOND)?),
    };
    let behaviour = engine.run(&program)?;
    ensure!(behaviour != Behaviour::Exhausted, "the program runs out of time, stack or memory; try a longer --timeout");
    ensure!(
        behaviour == engine.run(&program)?,
        "the program does not print the same twice, so nothing can be compared"
    );
    print_each_panic_once();
    let spinner = ProgressBar::new_spinner();
    let mut judge = Judge { compiler: burnish_core::compile, engine: engine.as_mut() };
    let reduction = reduce::reduce(&mut judge, &program, &flags, |small| {
        spinner.set_message(format!("{} bytes", small.text.len()))
    })?;
    spinner.finish_and_clear();
    match &reduction {
        Some(reduction) => write!(io::stdout(), "{reduction}")?,
        None => {
            let last = behaviour.lines().last().unwrap_or_default();
            eprintln!("With {flags}, the output behaves as the source does. The last that both show is: {last}");
        }
    }
    Ok(reduction.is_some())
}

/// A `.js` file is a script unless it is valid only as a module.
fn read_program(file: &Path) -> Result<Program> {
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let goals: &[Goal] = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("mjs") => &[Goal::Module],
        Some("cjs") => &[Goal::CommonJs],
        _ => &[Goal::Script, Goal::Module, Goal::CommonJs],
    };
    goals.iter().map(|&goal| Program { text: text.clone(), goal }).find(Program::is_valid).with_context(|| {
        format!("{} is not valid JavaScript; compile TypeScript or JSX with `burnish -O0` first", file.display())
    })
}
