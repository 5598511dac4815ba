use clap::CommandFactory;
use clap_complete::Shell;
use ddz::say;
use ddz::text::Fault;

use crate::Cli;
use crate::error::Status;
use crate::printer::print;

const EXAMPLES: &str = "\
Examples:
  ddz completions bash > ~/.local/share/bash-completion/completions/ddz
  ddz completions fish > ~/.config/fish/completions/ddz.fish
  ddz completions powershell >> $PROFILE";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "Print a completion script for a shell", "输出命令补全脚本"))]
pub struct Args {
    #[arg(help = say!("The shell that will load the script", "要加载脚本的 shell"))]
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        // The generator panics when a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut <Cli>::command(), "ddz", &mut script);
        print(script)?;
        Ok(Status::Answered)
    }
}
