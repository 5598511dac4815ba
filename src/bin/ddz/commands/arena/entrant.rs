//! An agent as the command line names it.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use ddz::arena::{Agent, Bot, Failure};
use ddz::player::Weights;
use ddz::say;
use ddz::text::Fault;
use ddz::{Budget, Move, SeatView};

use super::Args;
use super::botzone::BotzoneBot;
use super::remote::Remote;
use super::serve::Served;
use crate::error;
use crate::outside::Program;
use crate::watch::watch;

/// What an outside program gets for an answer, beyond `--time`. It covers starting up.
const GRACE: Duration = Duration::from_secs(1);
const USUAL_TIMEOUT: Duration = Duration::from_secs(5);

pub enum Entrant {
    BuiltIn(Bot, Weights),
    Served(Program),
    Botzone { program: Program, always_second_game: bool },
}

impl Entrant {
    pub fn read(name: &str) -> Result<Entrant, Fault> {
        let (kind, rest) = name.split_once(':').unwrap_or((name, ""));
        let botzone = |always_second_game| {
            Ok(Entrant::Botzone { program: program(rest)?, always_second_game })
        };
        match kind {
            "serve" => program(rest).map(Entrant::Served),
            "botzone" => botzone(false),
            "botzone2" => botzone(true),
            _ => {
                // The library opens no file, so this setting is taken out of the others.
                let (files, settings): (Vec<_>, Vec<_>) =
                    rest.split(',').partition(|it| it.starts_with("weights="));
                let file = files
                    .last()
                    .and_then(|file| file.split_once('='))
                    .map(|(_, path)| PathBuf::from(path));
                let bot = format!("{kind}:{}", settings.join(",")).parse()?;
                Ok(Entrant::BuiltIn(
                    bot,
                    file.as_deref().map_or_else(|| Ok(Weights::built_in()), read_weights)?,
                ))
            }
        }
    }

    pub fn agent(&self, args: &Args) -> Box<dyn Agent> {
        let timeout = args.timeout.or(args.time.map(|time| time.saturating_add(GRACE)));
        let remote =
            |program: &Program| Remote::new(program.clone(), timeout.unwrap_or(USUAL_TIMEOUT));
        match self {
            Entrant::BuiltIn(bot, weights) => {
                let agent = bot.or_goal(args.goal).or_samples(args.samples).agent(weights);
                Box::new(Timed { agent, time: args.time })
            }
            Entrant::Served(program) => Box::new(Served(remote(program))),
            Entrant::Botzone { program, always_second_game } => {
                Box::new(BotzoneBot::new(remote(program), *always_second_game))
            }
        }
    }
}

/// Splits `command` into words, and makes sure that it starts.
fn program(command: &str) -> Result<Program, Fault> {
    let mut words = shell_words::split(command).unwrap_or_default().into_iter().map(Into::into);
    let advice = say!(
        "write a command after the colon, with every quotation mark closed",
        "请在冒号后写上命令，引号要成对"
    );
    let no_command = || Fault::new("usage", advice);
    let program = Program { name: words.next().ok_or_else(no_command)?, args: words.collect() };
    program.start(Stdio::null())?;
    Ok(program)
}

fn read_weights(path: &Path) -> Result<Weights, Fault> {
    let bytes = std::fs::read(path).map_err(|cause| error::reading(path, cause))?;
    Weights::from_bytes(&bytes).map_err(|cause| error::at(path.display().to_string(), cause))
}

/// Gives each of an agent's moves a deadline.
struct Timed {
    agent: Box<dyn Agent>,
    time: Option<Duration>,
}

impl Agent for Timed {
    fn begin(&mut self, seed: u64) {
        self.agent.begin(seed);
    }

    fn bid(&mut self, view: &SeatView) -> Result<u8, Failure> {
        self.agent.bid(view)
    }

    fn play(&mut self, view: &SeatView, _: &Budget<'_>) -> Result<Move, Failure> {
        watch(self.time, false, |budget| self.agent.play(view, budget))
    }
}
