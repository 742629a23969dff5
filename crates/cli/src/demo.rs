//! The example scripts in `demo/`, built into the binary.

use coupler_content::Package;

pub const YEARS: u32 = 5;

macro_rules! script {
    ($folder:literal $(, $extra:literal)*) => {
        script!(@files $folder, "info.nut", "main.nut", "lang/english.txt" $(, $extra)*)
    };
    (@files $folder:literal, $($file:literal),*) => {
        Package::from_memory(
            concat!("demo/", $folder),
            &[$(($file, include_bytes!(concat!("../demo/", $folder, "/", $file)))),*],
        )
    };
}

pub fn scripts() -> Vec<Package> {
    vec![script!("growth-plan"), script!("town-census", "lang/german.txt"), script!("industry-watch")]
}
