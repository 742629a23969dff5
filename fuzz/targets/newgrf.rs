#![no_main]

libfuzzer_sys::fuzz_target!(init: coupler_fuzz::sow("newgrf"), |input: &[u8]| {
    coupler_fuzz::newgrf::run(input);
});
