#![no_main]

libfuzzer_sys::fuzz_target!(init: coupler_fuzz::sow("api"), |input: &[u8]| {
    coupler_fuzz::api::run(input);
});
