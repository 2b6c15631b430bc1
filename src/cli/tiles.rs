//! `ricochet tiles`: the printed tiles, from which a game ID is made.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use crate::render::{self, Image};
use crate::{Content, Destination};

use super::exit::Exit;

const HOW: &str = "\
Each tile is shown as it lies in the north-west, with the centre of the board at its lower right.
A game ID opens with the four tiles' digits, clockwise from there. This makes the rest:
  ricochet convert 0765 --robot R=1,1 --robot G=1,16 --robot B=16,1 --robot Y=16,16 \\
      --goal red-triangle --to id";

pub const ABOUT: &str = "Show the 16 printed tiles, with their digits and targets";

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = "Examples:\n  ricochet tiles\n  ricochet tiles --picture tiles.svg")]
pub struct Arguments {
    /// Draw them instead: FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

pub fn run(Arguments { picture }: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    if let Some(path) = picture {
        let image = Image::of(path)?;
        Destination::new(path, Content::Picture, &[])?.write(|out| image.write_tiles(out))?;
    } else {
        render::write_tiles(std::io::stdout().is_terminal() && console::colors_enabled(), out)?;
    }
    writeln!(out, "{HOW}")?;
    Ok(Exit::Answered)
}
