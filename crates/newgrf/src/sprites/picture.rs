//! Pixels in full colour, and PNG files of them and of sprites.

use super::Image;
use crate::Palette;

/// A picture with a transparent background.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub(super) fn new(width: u32, height: u32) -> Picture {
        Picture { width, height, pixels: vec![[0; 4]; width as usize * height as usize] }
    }

    pub(super) fn at(&mut self, x: i32, y: i32) -> Option<&mut [u8; 4]> {
        let (x, y) = (u32::try_from(x).ok().filter(|&x| x < self.width)?, u32::try_from(y).ok()?);
        self.pixels.get_mut(y as usize * self.width as usize + x as usize)
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        encode((self.width, self.height), None, self.pixels.as_flattened())
    }
}

/// Lays a colour over a pixel.
pub(super) fn blend(below: &mut [u8; 4], rgb: [u8; 3], alpha: u8) {
    let (above, through) = (u32::from(alpha) * 255, u32::from(below[3]) * u32::from(255 - alpha));
    for (channel, new) in below.iter_mut().zip(rgb) {
        let mixed = u32::from(new) * above + u32::from(*channel) * through;
        *channel = mixed.checked_div(above + through).unwrap_or(0) as u8;
    }
    below[3] = ((above + through) / 255) as u8;
}

impl Image {
    /// The colours of a 32 bpp sprite.
    pub fn rgba_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let bytes = self.pixels.iter().flat_map(|pixel| pixel.rgb.into_iter().chain([pixel.alpha]));
        encode((self.width.into(), self.height.into()), None, &bytes.collect::<Vec<_>>())
    }

    /// An 8 bpp sprite, or the mask of a 32 bpp one, with the file's own colour numbers.
    pub fn indexed_png(&self, palette: Palette) -> Result<Vec<u8>, png::EncodingError> {
        let indices: Vec<u8> = self.pixels.iter().map(|pixel| pixel.index).collect();
        encode((self.width.into(), self.height.into()), Some(palette), &indices)
    }
}

fn encode(size: (u32, u32), palette: Option<Palette>, bytes: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.0, size.1);
    encoder.set_color(if palette.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgba });
    if let Some(palette) = palette {
        encoder.set_palette(palette.colours());
        encoder.set_trns(vec![0]);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    writer.finish()?;
    Ok(file)
}
