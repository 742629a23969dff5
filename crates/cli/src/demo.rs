//! The example scripts and the NewGRF in `demo/`, built into the binary.

use coupler_content::Package;
use coupler_newgrf::GrfFile;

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
    vec![
        script!("growth-plan"),
        script!("town-census", "lang/german.txt"),
        script!("industry-watch"),
        script!("trade-cycle"),
    ]
}

pub fn newgrf() -> GrfFile {
    let bytes = include_bytes!("../demo/toolworks/toolworks-bridge.grf");
    GrfFile::parse("demo/toolworks/toolworks-bridge.grf", bytes.to_vec()).expect("the demo's NewGRF is whole")
}
