#![no_main]

libfuzzer_sys::fuzz_target!(init: coupler_fuzz::sow("script"), |input: &[u8]| {
    coupler_fuzz::script::run(input);
});
