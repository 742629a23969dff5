//! The fuzz targets, on a few of their seeds.

#[path = "../../../../fuzz/src/bodies/mod.rs"]
pub mod bodies;

#[test]
fn each_target_takes_its_seeds_to_its_last_stage_and_survives_their_halves() {
    for target in bodies::TARGETS {
        let mut seeds = (target.seeds)();
        seeds.sort_by_key(Vec::len);
        let sample = seeds.iter().step_by(seeds.len().div_ceil(3).max(1));
        let sound = sample
            .inspect(|seed| _ = (target.run)(&seed[..seed.len() / 2]))
            .filter(|seed| (target.run)(seed));
        assert!(sound.count() > 0, "{}", target.name);
    }
}
