//! `coupler completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use coupler_diagnostics::Diagnostic;
use coupler_host::Verdict;

use crate::args::Cli;
use crate::output::print_text;

pub const EXAMPLES: &str = "\
Examples:
  source <(coupler completions bash)                               in ~/.bashrc
  source <(coupler completions zsh)                                in ~/.zshrc, after compinit
  coupler completions fish | source                                in ~/.config/fish/config.fish
  coupler completions powershell | Out-String | Invoke-Expression  in $PROFILE";

pub fn completions(shell: Shell) -> Result<Verdict, Diagnostic> {
    // The generator panics if it cannot write, as into a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "coupler", &mut script);
    print_text(&String::from_utf8_lossy(&script)).map(|()| Verdict::Fine)
}
