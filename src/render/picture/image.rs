//! The formats of pictures.

use std::path::Path;

use crate::Error;

/// A format of pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Image {
    /// Lines and text, for a page or a README.
    Svg,
    /// Pixels, which also suit a large maze.
    Png,
}

impl Image {
    /// The format that a file's ending asks for.
    pub fn of(path: &Path) -> Result<Self, Error> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            _ => Err(Error::Usage(format!(
                "the picture {} must end in .svg or .png",
                path.display()
            ))),
        }
    }
}
