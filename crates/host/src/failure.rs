//! Turns an error that left a VM into a diagnostic with an excerpt and a stack trace.

use coupler_diagnostics::{Diagnostic, Place};
use coupler_squirrel_vm::{Error, Fatal, StackFrame, Vm};

use crate::addon::Files;

/// How many frames are shown from each end of a long stack.
const FRAMES_PER_END: usize = 10;

/// How many characters are shown of what a script throws.
const LONGEST_CAUSE: usize = 4096;

/// `heading` says whose failure it is, as in "Busy Bee died".
pub(crate) fn explain(
    vm: &mut Vm,
    files: &Files,
    code: &'static str,
    heading: &str,
    error: Error,
) -> Diagnostic {
    let trace = vm.take_trace();
    let mut cause = error.to_string();
    if let Some((end, _)) = cause.char_indices().nth(LONGEST_CAUSE) {
        cause.replace_range(end.., "...");
    }
    let mut diagnostic = Diagnostic::error(code, format!("{heading}: {cause}"));
    if let Error::Fatal(fatal) = error {
        match *fatal {
            Fatal::Diagnostic(cause) => {
                diagnostic = Diagnostic { message: format!("{heading}: {}", cause.message), ..cause };
            }
            Fatal::Memory { .. } => {
                diagnostic = diagnostic.help("the limit is the setting script.script_max_memory_megabytes");
            }
            Fatal::Effort => {
                let why = "lists, areas, long arrays and long strings take time that no operations pay for";
                diagnostic = diagnostic.note(why).help("work on less at once, or Sleep() in between");
            }
            _ => {}
        }
    }
    // The compatibility layer is the host's, and users cannot look its lines up.
    let is_shown = |frame: &&StackFrame| {
        frame.place.as_ref().is_none_or(|place| files.package_of(&place.source).is_some())
    };
    let frames: Vec<_> = trace.iter().filter(is_shown).collect();
    if let Some(place) = frames.iter().find_map(|frame| frame.place.clone())
        && diagnostic.labels.is_empty()
    {
        if cause.starts_with("the index '") && is_assigned(&place) {
            diagnostic = diagnostic
                .help("`=` changes a slot that exists, `<-` makes one, and `local` declares a variable");
        }
        diagnostic = diagnostic.at(place, "");
    }
    if frames.is_empty() { diagnostic } else { diagnostic.note(stack_trace(&frames)) }
}

fn is_assigned(place: &Place) -> bool {
    let rest = place.source.text().get(place.span.end as usize..).unwrap_or_default().trim_start();
    rest.starts_with('=') && !rest.starts_with("==")
}

pub(crate) fn stack_trace(frames: &[&StackFrame]) -> String {
    let line = |frame: &&StackFrame| match &frame.place {
        Some(place) => format!("\n  {} at {place}", frame.function),
        None => format!("\n  {}", frame.function),
    };
    let mut text = "stack trace, innermost call first:".to_owned();
    let hidden = frames.len().saturating_sub(2 * FRAMES_PER_END);
    if hidden == 0 {
        text.extend(frames.iter().map(line));
    } else {
        text.extend(frames[..FRAMES_PER_END].iter().map(line));
        text += &format!("\n  ... {hidden} more calls ...");
        text.extend(frames[FRAMES_PER_END + hidden..].iter().map(line));
    }
    text
}
