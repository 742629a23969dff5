#![no_main]

libfuzzer_sys::fuzz_target!(init: coupler_fuzz::sow("savegame"), |input: &[u8]| {
    coupler_fuzz::savegame::run(input);
});
