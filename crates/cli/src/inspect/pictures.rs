//! The PNG files of `--png` and `--sprites`.

use std::path::Path;

use coupler_content::newgrf::{NewGrfSearch, Stored};
use coupler_diagnostics::Diagnostic;
use coupler_newgrf::definitions::Plot;
use coupler_newgrf::sprites::{BaseSet, Zoom, draw_layouts};
use coupler_newgrf::{Container, Loaded, Palette};
use coupler_report::Report;

use super::Options;
use crate::inputs::unreadable;
use crate::out_file::{self, OutFile, refusal as unwritable};
use crate::staging::Staged;

const EXAMPLES: usize = 8;

/// A base set's files do not say. Only those of the original game for Windows, `trg?r.grf`, are not DOS.
pub fn base_set_palette(path: &str) -> Palette {
    let name = Path::new(path).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    if name.starts_with("trg") && name.ends_with('r') { Palette::Windows } else { Palette::Dos }
}

fn find_base_set(options: &Options) -> Result<Option<Stored>, Diagnostic> {
    let Some(path) = &options.base_set else { return Ok(NewGrfSearch::base_set(options.content.clone())) };
    match Stored::at(path).transpose()?.as_deref() {
        None => Err(unreadable(path, "there is no such file")),
        Some([file]) => Ok(Some(file.clone())),
        Some(_) => NewGrfSearch::base_set(vec![path.clone()])
            .map(Some)
            .ok_or_else(|| unreadable(path, "it holds no base set")),
    }
}

/// Draws the layouts if `--png` asks for it, and warns of what the picture lacks.
pub fn draw(
    options: &Options,
    newgrf: &Stored,
    loaded: &Loaded,
    layouts: Vec<Vec<Plot>>,
    report: &mut Report,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let Some(path) = &options.png else { return Ok(Vec::new()) };
    let count = layouts.len();
    let layouts: Vec<_> =
        (0..).zip(layouts).filter(|(index, _)| options.layout.is_none_or(|it| it == index + 1)).collect();
    if layouts.is_empty() {
        return Err(Diagnostic::error(
            "unknown-layout",
            format!("there is no such layout to draw: the industry has {count}"),
        ));
    }
    let stored = find_base_set(options)?;
    let inputs: Vec<_> = stored.iter().chain([newgrf]).map(|it| it.path.clone()).collect();
    let [file] = OutFile::prepare_all([(&options.png, out_file::PNG)], &inputs, Vec::new)?;
    let open = |stored: Stored| {
        let container =
            Container::parse(stored.read()?).map_err(|damage| damage.diagnostic(&stored.location))?;
        Ok(BaseSet { palette: base_set_palette(&stored.location), filename: stored.location, container })
    };
    let base_set = stored.map(open).transpose()?;
    let drawing = draw_layouts(loaded, 0, &layouts, base_set.as_ref(), options.zoom.unwrap_or(Zoom::Normal))?;
    let bytes = drawing.picture.to_png().map_err(|cause| unwritable(path, cause))?;
    file.iter().try_for_each(|file| file.write(&bytes))?;
    report.written.push(path.display().to_string());

    let mut warning =
        Diagnostic::warning("incomplete-picture", format!("{} lacks some sprites", path.display()));
    warning.notes.extend(drawing.flaws.into_iter().take(EXAMPLES));
    if let count @ 1.. = drawing.missing_from_base.len() {
        let numbers: Vec<_> =
            drawing.missing_from_base.iter().take(EXAMPLES).map(ToString::to_string).collect();
        let note = format!(
            "{count} of the game's own, such as {}; a grey tile stands for missing ground",
            numbers.join(", ")
        );
        warning = warning.note(note);
        warning.help =
            base_set.is_none().then(|| "install OpenGFX, or name its ogfx1_base.grf with --base-set".into());
    }
    Ok(Vec::from_iter(Some(warning).filter(|it| !it.notes.is_empty())))
}

/// Writes `NUMBER-ZOOM-DEPTH.png` for each picture if `--sprites` asks for it. The folder appears whole.
pub fn write_sprites(
    options: &Options,
    name: &str,
    container: &Container,
    palette: Palette,
    report: &mut Report,
) -> Result<(), Diagnostic> {
    let Some(folder) = &options.sprites else { return Ok(()) };
    if folder.symlink_metadata().is_ok() {
        return Err(unwritable(folder, "it exists already").help("give --sprites the name of a new folder"));
    }
    let staged = Staged::folder(folder).map_err(|cause| unwritable(folder, cause))?;
    let write = |name: &str, bytes: &[u8]| staged.add(name, bytes).map_err(|cause| unwritable(folder, cause));
    let mut offsets = String::from("file\tx\ty\n");
    for sprite in 0..container.sprite_count() {
        for packed in container.images(sprite).map_err(|damage| damage.diagnostic(name))? {
            let image = packed.decode().map_err(|damage| damage.diagnostic(name))?;
            if image.pixels.is_empty() {
                continue;
            }
            let indexed = image
                .has_index
                .then(|| (if image.has_rgb { "mask" } else { "8bpp" }, image.indexed_png(palette)));
            for (depth, png) in image.has_rgb.then(|| ("32bpp", image.rgba_png())).into_iter().chain(indexed)
            {
                let file = format!("{sprite}-{}-{depth}.png", image.zoom.name());
                write(&file, &png.map_err(|cause| unwritable(folder, cause))?)?;
                offsets += &format!("{file}\t{}\t{}\n", image.offset.0, image.offset.1);
            }
        }
    }
    write("offsets.tsv", offsets.as_bytes())?;
    staged.commit().map_err(|cause| unwritable(folder, cause))?;
    report.written.push(folder.display().to_string());
    Ok(())
}
