use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::error::{Error, Status};
use crate::help::Chinese;
use crate::printer::print;

const EXAMPLES: &str = "\
Examples:
  ddz completions bash > ~/.local/share/bash-completion/completions/ddz
  ddz completions fish > ~/.config/fish/completions/ddz.fish
  ddz completions powershell >> $PROFILE";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(zh = "输出命令补全脚本")]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will load the script
    #[arg(zh = "要加载脚本的 shell")]
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<Status, Error> {
        // The generator panics when a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut <Cli>::command(), "ddz", &mut script);
        print(script)?;
        Ok(Status::Answered)
    }
}
