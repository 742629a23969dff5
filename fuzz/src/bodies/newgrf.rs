//! A NewGRF: loaded, checked, its chains written out and run, its sprites drawn, and a world played with it.

use std::sync::Arc;

use coupler_newgrf::callbacks::{Call, Environment, Evaluator, Registers, Scope};
use coupler_newgrf::check::{Check, Original};
use coupler_newgrf::definitions::Layout;
use coupler_newgrf::sprites::{Zoom, draw_layouts};
use coupler_newgrf::{GrfFile, Loaded, Selected, bridge, load, nfo};
use coupler_world::{Command, Issuer, TICKS_PER_DAY, World, game};

use super::{fixtures, show};

/// A world in which every variable has this value, and nothing is remembered.
struct Uniform(u32);

impl Environment for Uniform {
    fn global(&self, _: u8) -> Option<u32> {
        Some(self.0)
    }

    fn variable(&self, _: Scope, number: u8, _: u32, _: &Registers) -> Option<u32> {
        (number != 0xFF).then_some(self.0)
    }

    fn has_storage(&self, _: Scope) -> bool {
        true
    }

    fn load(&self, _: Scope, _: u32, _: &Registers) -> u32 {
        self.0
    }

    fn store(&mut self, _: Scope, _: u32, _: u32, _: &Registers) {}

    fn random_bits(&self, _: Scope) -> u32 {
        self.0
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = ["tests", "crates/cli/demo"].map(|folder| fixtures::files(folder, ".grf")).concat();
    for source in ["tests", "crates"].map(|folder| fixtures::files(folder, ".nfo")).concat() {
        // A file of cases holds several NewGRFs, which may lack their headers.
        for part in String::from_utf8_lossy(&source).split("\ngrf ") {
            let actions = part.lines().skip_while(|line| !line.trim_start().starts_with('*'));
            let actions =
                actions.filter(|line| !line.trim_start().starts_with("=>")).collect::<Vec<_>>().join("\n");
            let header = if actions.contains("* 08 ") { "" } else { "* 08 08 \"TEST\" 00 00\n" };
            let source = format!("{header}{actions}");
            seeds.extend([nfo::assemble(&source), nfo::assemble_container_1(&source)].into_iter().flatten());
        }
    }
    seeds
}

pub fn run(input: &[u8]) -> bool {
    let parsed = GrfFile::parse("input", input.to_vec());
    let Ok(file) = parsed.map_err(|damage| show([damage.diagnostic("input")])) else { return false };
    let (selection, world) = ([Selected::new(file)], fixtures::small_world());
    let loaded = load(&selection, &world.newgrf_environment());
    let originals: Vec<_> = (0..37).map(|_| Original::default()).collect();
    let check = Check::new(&selection, &loaded, &originals);
    drop(check.reason(0, &check.culprits(0)));
    show(check.messages().into_iter().chain(check.findings()).chain(bridge::check::hazards(&loaded)));
    run_chains(&loaded);
    draw(&loaded);
    // Most inputs change nothing that a world would see, and it is the slowest stage.
    if !(loaded.industries.is_empty() && loaded.houses.is_empty() && loaded.changes.is_empty()) {
        play(world, loaded);
    }
    true
}

fn run_chains(loaded: &Loaded) {
    let (groups, mut evaluator) = (&loaded.grfs[0].groups, Evaluator::default());
    for &root in groups.roots() {
        drop(groups.text(root, None));
        for callback in groups.callbacks(root).into_iter().take(8).chain([0]) {
            groups.prepare(root, callback);
            for value in [0, 0x8000_0001, u32::MAX] {
                let call = Call { callback, var10: value, var18: value };
                let compiled = evaluator.run(groups, root, call, &mut Uniform(value)).ok();
                // A chain that is traced is walked as it was written.
                evaluator.start_trace();
                let walked = evaluator.run(groups, root, call, &mut Uniform(value)).ok();
                evaluator.take_trace();
                assert!(walked.is_none() || compiled == walked, "{compiled:?} is not {walked:?}");
            }
        }
        _ = evaluator.trigger(groups, root, 0xFF, &mut Uniform(1));
    }
}

fn draw(loaded: &Loaded) {
    let container = &loaded.grfs[0].file.container;
    for packed in
        (0..container.sprite_count()).flat_map(|sprite| container.images(sprite).unwrap_or_default())
    {
        drop(packed.decode());
    }
    for layout in loaded.industries.iter().filter_map(|industry| industry.layouts.as_ref()?.first()).take(2) {
        if let Layout::Plots(plots) = layout {
            drop(draw_layouts(loaded, 0, &[(0, plots.clone())], None, Zoom::Normal));
        }
    }
}

fn play(mut world: World, loaded: Loaded) {
    world.replace_newgrfs(Arc::new(loaded));
    world.apply(Issuer::USER, &Command::Game(game::Command::LiftSavedPause)).unwrap();
    (0..4 * TICKS_PER_DAY).for_each(|_| _ = world.tick());
    world.economy().industries().ids().for_each(|industry| drop(world.industry_name(industry)));
    world.transport().engines.ids().for_each(|engine| _ = world.is_buildable(engine, None));
}
