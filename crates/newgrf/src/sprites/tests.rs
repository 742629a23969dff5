use super::palette::colour;
use super::*;
use crate::definitions::{LayoutTile, Plot};
use crate::{Environment, GrfFile, Palette, Selected, load, nfo};

/// The header of an entry of container 2 at the normal zoom, and `rest`.
fn decode(flags: u8, (width, height): (u16, u16), rest: &[u8]) -> Result<Image, Flaw> {
    let bytes = [&[0][..], &height.to_le_bytes(), &width.to_le_bytes(), &[0xFF, 0xFF, 2, 0], rest].concat();
    Encoded::from_container_2(flags, &bytes)?.decode()
}

fn indices(image: &Image) -> Vec<u8> {
    image.pixels.iter().map(|pixel| pixel.index).collect()
}

#[test]
fn unpacks_repeats_that_overlap_their_source() {
    let image = decode(0x04, (7, 1), &[2, 5, 0, 0xD8, 2]).unwrap();
    assert_eq!((indices(&image), image.offset), (vec![5, 0, 5, 0, 5, 0, 5], (-1, 2)));
    assert_eq!((image.pixels[0].alpha, image.pixels[1].alpha), (255, 0));
}

#[test]
fn reads_each_set_of_channels() {
    for (flags, bytes, alpha, index) in [
        (0x01, &[1, 2, 3][..], 255, 0),
        (0x03, &[1, 2, 3, 4], 4, 0),
        (0x05, &[1, 2, 3, 5], 255, 5),
        (0x07, &[1, 2, 3, 4, 5], 4, 5),
    ] {
        let image = decode(flags, (1, 1), &[&[bytes.len() as u8], bytes].concat()).unwrap();
        assert_eq!(image.pixels, [Pixel { rgb: [1, 2, 3], alpha, index }]);
    }
}

#[test]
fn reads_runs_in_narrow_and_wide_rows() {
    let narrow =
        decode(0x0C, (4, 2), &[13, 0, 0, 0, 13, 4, 0, 11, 0, 1, 0, 7, 0x82, 2, 8, 9, 0x80, 0]).unwrap();
    assert_eq!(indices(&narrow), [7, 0, 8, 9, 0, 0, 0, 0]);
    let wide = decode(0x0C, (300, 1), &[7, 0, 0, 0, 7, 2, 0, 1, 0x80, 0x2B, 1, 6]).unwrap();
    assert_eq!(indices(&wide)[298..], [0, 6]);
}

#[test]
fn refuses_damaged_images() {
    assert_eq!(decode(0x04, (2, 1), &[1, 5]), Err(Flaw::Short));
    assert_eq!(decode(0x04, (2, 1), &[3, 5, 5, 5]), Err(Flaw::Long));
    assert_eq!(decode(0x04, (2, 1), &[1, 5, 0xF8, 2]), Err(Flaw::Reference));
    assert_eq!(decode(0x0C, (1, 1), &[5, 0, 0, 0, 5, 2, 0, 0x81, 1, 9]), Err(Flaw::Run));
    assert_eq!(decode(0x0C, (30_000, 30_000), &[1, 0, 0, 0, 1, 0]), Err(Flaw::TooLarge));
}

#[test]
fn no_single_changed_byte_panics() {
    let whole = [0, 2, 0, 4, 0, 0, 0, 0, 0, 13, 0, 0, 0, 13, 4, 0, 11, 0, 1, 0, 7, 0x82, 2, 8, 9, 0x80, 0];
    let decoded = (0..whole.len()).flat_map(|at| [0, 1, 0x7F, 0x80, 0xFF].map(|value| (at, value))).filter(
        |&(at, value)| {
            let mut bytes = whole;
            bytes[at] = value;
            Encoded::from_container_2(0x0C, &bytes).and_then(|it| it.decode()).is_ok()
        },
    );
    assert!((1..5 * whole.len()).contains(&decoded.count()));
}

#[test]
fn both_containers_give_the_same_picture() {
    let source = r#"* 08 08 "TEST" "" 00 00  * 01 09 01 01  image 20 9 C6"#;
    for bytes in [nfo::assemble(source), nfo::assemble_container_1(source)] {
        let container = Container::parse(bytes.unwrap()).unwrap();
        assert_eq!(indices(&container.images(3).unwrap()[0].decode().unwrap()), [0xC6; 180]);
        assert!(container.images(2).unwrap().is_empty());
    }
}

#[test]
fn the_windows_palette_moves_water_and_the_darkest_greys() {
    assert_eq!(
        [1, 32, 215, 217, 227, 246].map(|index| Palette::Windows.to_dos(index)),
        [1, 6, 1, 245, 227, 218]
    );
}

/// Draws tile 0, whose chain ends in group 0, at each of `offsets`.
fn draw(body: &str, offsets: &[(i16, i16)]) -> Drawing {
    let source = format!(r#"* 08 08 "TEST" "" 00 00  {body}  * 00 09 01 01 00  08 00  * 03 09 01 00 00 \w0"#);
    let loaded = load(
        &[Selected::new(GrfFile::parse("", nfo::assemble(&source).unwrap()).unwrap())],
        &Environment::default(),
    );
    assert_eq!(loaded.reason(0), None);
    let plots = offsets.iter().map(|&offset| Plot { offset, tile: LayoutTile::Own(0) }).collect();
    draw_layouts(&loaded, 0, &[(0, plots)], None, Zoom::Normal).unwrap()
}

/// How many pixels of a colour each stage shows.
fn counts(drawing: &Drawing, index: u8) -> [usize; 4] {
    let (Picture { width, pixels, .. }, [red, green, blue]) = (&drawing.picture, colour(index));
    let in_stage = |stage| {
        (0..)
            .zip(pixels)
            .filter(|&(at, pixel)| at % width * 4 / width == stage && *pixel == [red, green, blue, 255])
            .count()
    };
    [0, 1, 2, 3].map(in_stage)
}

#[test]
fn each_set_of_a_layout_has_its_own_stages() {
    let sets = "* 01 09 01 02  image 1 1 10  image 1 2 10  * 01 09 00 01 01 03  image 1 1 30  image 1 2 30  image 1 3 30";
    let drawing =
        draw(&format!(r"{sets}  * 02 09 00 01  \w0 \wx8000  \w1 \wx8000  08 00 00 01 01 01"), &[(0, 0)]);
    assert_eq!((counts(&drawing, 0x10), counts(&drawing, 0x30)), ([1, 1, 1, 2], [1, 2, 2, 3]));
    assert!(drawing.flaws.is_empty() && drawing.missing_from_base.is_empty());
}

#[test]
fn a_nearer_building_hides_one_behind_it_whatever_their_order() {
    let (far, near) = (r"\w0 \wx8000  00 00 00 04 04 10", r"\w1 \wx8000  04 04 08 04 04 10");
    for (first, second) in [(far, near), (near, far)] {
        let body =
            format!(r"* 01 09 02 01  image 4 4 10  image 4 4 30  * 02 09 00 02  \w0 \w0  {first} {second}");
        let drawing = draw(&body, &[(0, 0)]);
        assert_eq!((counts(&drawing, 0x10), counts(&drawing, 0x30)), ([0; 4], [16; 4]));
    }
}

#[test]
fn registers_choose_hide_and_recolour_sprites() {
    // Register 1 holds the tile's x, which hides the first tile's sprite and picks the second's from the set.
    let table = format!("* 00 {}", "30 ".repeat(256));
    let body = format!(
        r"* 01 09 02 02  image 1 1 10  image 1 5 10  {table} {table}
          * 02 09 01 41  \w0 \w0 \w0  \wx8000 \wx8001 \wx0B  00 00 00 01 01 01  01 01
          * 02 09 00 81  43 20 FF  0E 1A 00 01  01 \w1 00 FF \w1"
    );
    let drawing = draw(&body, &[(0, 0), (1, 0)]);
    assert_eq!((counts(&drawing, 0x10), counts(&drawing, 0x30)), ([0; 4], [5; 4]));
}

#[test]
fn says_what_it_could_not_draw() {
    let drawing = draw(
        r"* 01 09 01 01  image 1 1 10  * 02 09 00 01  \w3981 \w0  \w7 \wx8000  00 00 00 01 01 01",
        &[(0, 0)],
    );
    assert_eq!((&drawing.missing_from_base[..], counts(&drawing, 10)), (&[3981][..], [1024; 4]));
    assert!(drawing.flaws.first().unwrap().contains("asks set 7"));
}
