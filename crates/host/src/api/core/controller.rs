//! `GSController`, `GSLog` and `GSError`: what a script knows and says about itself.

use coupler_script_api::{error_category, table};
use coupler_squirrel_vm::Error;

use crate::bind::prelude::*;

/// A release in the form of `GSController.GetVersion`: 16 more than the major version, the mark of a
/// stable release, and a fixed revision. The builds of 14.1 and 15.1 report no minor version.
const fn version_number(major: u32) -> u32 {
    (major + 16) << 24 | 1 << 19 | 28004
}

fn sleep(cx: &mut Ctx, ticks: i32) -> Answer<()> {
    if !cx.vm.can_suspend() {
        let message = "Sleep() is not allowed while a file loads, in a constructor, Save(), Load() or a \
                       valuator, or under call()";
        return Err(Error::fatal(message).into());
    }
    if ticks <= 0 {
        cx.log(Level::Warning, "Sleep() value should be > 0. Assuming value 1.");
    }
    Err(cx.suspend(ticks.max(1).unsigned_abs()))
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSController.GetTick", |cx: &mut Ctx| cx.shared.tick_of(cx.script.info.role) as u32);
    b.bind("GSController.GetOpsTillSuspend", |cx: &mut Ctx| cx.vm.ops_left() as i32);
    b.bind("GSController.SetCommandDelay", |cx: &mut Ctx, ticks: i32| {
        if ticks > 0 {
            cx.script.command_delay = ticks.unsigned_abs();
        }
    });
    b.bind("GSController.Sleep", sleep);
    // The game breaks only for a player who has turned its developer tools on.
    b.bind("GSController.Break", |_: &mut Ctx| ());
    b.bind("GSController.GetSetting", |cx: &mut Ctx, name: String| {
        cx.script.settings.get(&name).unwrap_or(-1)
    });
    b.bind("GSController.GetVersion", |cx: &mut Ctx| version_number(if cx.follows_15() { 15 } else { 14 }));
    b.bind("GSController.Print", |cx: &mut Ctx, is_error: bool, text: String| {
        cx.log(if is_error { Level::Error } else { Level::Info }, &text)
    });

    for (name, level) in
        [("GSLog.Info", Level::Info), ("GSLog.Warning", Level::Warning), ("GSLog.Error", Level::Error)]
    {
        b.bind(name, move |cx: &mut Ctx, text: String| cx.log(level, &text));
    }

    b.bind("GSError.GetLastError", |cx: &mut Ctx| cx.script.last_error);
    b.bind("GSError.GetErrorCategory", |cx: &mut Ctx| error_category(cx.script.last_error));
    b.bind("GSError.GetLastErrorString", |cx: &mut Ctx| table().error_name(cx.script.last_error));
}
