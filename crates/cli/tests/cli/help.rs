//! `--help` and `coupler completions`.

use crate::support::Sandbox;

/// The command that `words` name, and all those below it, each with its help.
fn commands(sandbox: &Sandbox, words: &str) -> Vec<(String, String)> {
    let help = sandbox.run(&format!("{words} --help")).exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let below: Vec<_> = names.flat_map(|name| commands(sandbox, format!("{words} {name}").trim())).collect();
    [(words.to_owned(), help.clone())].into_iter().chain(below).collect()
}

#[test]
fn every_command_has_examples_whose_options_exist() {
    let all = commands(&Sandbox::new(), "");
    assert!(all.iter().any(|(words, _)| words == "bridge attach"));
    for (words, help) in &all {
        let (_, examples) = help.split_once("Examples:").unwrap_or_else(|| panic!("`{words}` has none"));
        assert!(examples.contains(&format!("coupler {words}")), "`{words}` has none of its own");
        for line in examples.lines().filter_map(|line| line.strip_prefix("  coupler ")) {
            let (_, help) = all.iter().rfind(|(words, _)| line.starts_with(words)).unwrap();
            let (usage, _) = help.split_once("Examples:").unwrap();
            for option in line.split_whitespace().filter(|word| word.starts_with("--")) {
                assert!(usage.split_whitespace().any(|word| word == option), "{option} in `{line}`");
            }
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        sandbox.run(&format!("completions {shell}")).exits(0).prints(&[
            "bundle",
            "attach",
            "assume-defaults",
        ]);
    }
    sandbox.run("completions cmd").exits(2).says(&["powershell"]);
}
