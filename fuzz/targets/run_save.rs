#![no_main]

libfuzzer_sys::fuzz_target!(init: coupler_fuzz::sow("run_save"), |input: &[u8]| {
    coupler_fuzz::run_save::run(input);
});
