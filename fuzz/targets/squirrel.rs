#![no_main]

libfuzzer_sys::fuzz_target!(init: coupler_fuzz::sow("squirrel"), |input: &[u8]| {
    coupler_fuzz::squirrel::run(input);
});
