#![no_main]

libfuzzer_sys::fuzz_target!(init: coupler_fuzz::sow("bridge"), |input: &[u8]| {
    coupler_fuzz::bridge::run(input);
});
