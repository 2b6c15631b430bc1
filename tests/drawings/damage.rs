//! A damaged picture is an error, and never a panic.

use ricochet::Error;

use crate::pictures::solve;
use crate::sample::{Dice, cases};

const FILES: [&[u8]; 5] = [
    include_bytes!("../cases/squares.png"),
    include_bytes!("../cases/bad-palette.png"),
    include_bytes!("../cases/squares.jpg"),
    include_bytes!("../cases/squares.gif"),
    include_bytes!("../cases/squares.bmp"),
];

/// Otherwise the checksums of a PNG would stop all damage before it reached the decoder.
fn mend_checksums(file: &mut [u8]) {
    let mut at = 8;
    while let Some(length) = file.get(at..).and_then(|it| it.first_chunk()) {
        let end = at + 8 + u32::from_be_bytes(*length) as usize;
        if end + 4 > file.len() {
            return;
        }
        let mut crc = flate2::Crc::new();
        crc.update(&file[at + 4..end]);
        file[end..end + 4].copy_from_slice(&crc.sum().to_be_bytes());
        at = end + 4;
    }
}

#[test]
fn changed_bytes_give_an_answer_or_a_fault() {
    for draw in cases(1500) {
        let dice = &mut Dice::new(9, draw);
        let mut file = dice.pick(&FILES).to_vec();
        for _ in 0..1 + dice.below(3) {
            let reach = dice.pick(&[40, 200, usize::MAX]).min(file.len());
            let (at, any) = (dice.below(reach), dice.below(256) as u8);
            file[at] = dice.pick(&[0, 1, 255, any]);
        }
        if file.starts_with(b"\x89PNG") {
            mend_checksums(&mut file);
        }
        let result = solve(&file).map(drop);
        assert!(
            matches!(result, Ok(()) | Err(Error::Invalid(_) | Error::Stopped(_))),
            "{result:?}"
        );
    }
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    for file in FILES {
        for tenths in 1..9 {
            assert!(solve(&file[..file.len() * tenths / 10]).is_err(), "{:?} {tenths}", &file[..4]);
        }
    }
}

#[test]
fn a_palette_of_any_length_is_read_or_refused() {
    for length in (0..12).chain(766..776) {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 5, 3);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Vec::from_iter((0..length).map(|it| if it < 3 { 0 } else { 255 })));
        let pixels = [0, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 0];
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        assert_eq!(solve(&file).is_ok(), [6, 9, 768].contains(&length), "{length}");
    }
}
