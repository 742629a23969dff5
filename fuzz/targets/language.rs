#![no_main]

libfuzzer_sys::fuzz_target!(init: coupler_fuzz::sow("language"), |input: &[u8]| {
    coupler_fuzz::language::run(input);
});
