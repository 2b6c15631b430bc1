//! Pictures and drawings of mazes are answered only where they have been read for certain.

use image::{DynamicImage, ImageFormat};

use crate::sandbox::{Sandbox, cells, rows};

const SQUARES: &[u8] = include_bytes!("../cases/squares.bmp");

fn saved(picture: &DynamicImage) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn each_disguise_gives_the_cost_of_its_maze() {
    for (files, cost) in [
        ("outside-caption.png", 8),
        ("outside-frame.png gridlines.png grey-walls.png painted-red-tip.png navy.png", 18),
        ("squares.jpg squares.bmp squares.gif", 18),
        ("marks-outside.png", 114),
        ("closed-margin.png", 112),
        ("dark-green.png soft-green.png", 62),
        ("resized.png squares.png", 24),
        ("one-exit.txt", 10),
        ("box-lines.txt", 3),
        ("zero-and-hash.txt", 7),
        ("note-below.txt", 6),
        ("no-posts.txt", 4),
    ] {
        let here = Sandbox::new().with(files);
        for file in files.split(' ') {
            assert_eq!(here.json(&format!("maze {file} 5 2"))["cost"], cost, "{file}");
        }
    }
}

#[test]
fn no_path_goes_round_a_sealed_maze() {
    let sealed =
        ["grey", "orange", "speck", "title", "transparent"].map(|it| format!("sealed-{it}.png"));
    for file in sealed.iter().map(String::as_str).chain(["outside-round.png"]) {
        Sandbox::new().with(file).run(&format!("maze {file}")).prints("no path");
    }
}

#[test]
fn an_answer_says_how_the_file_was_read() {
    let here = Sandbox::new().with("dark-green.png outside-round.png one-exit.txt");
    let line = "read as 10 by 10 cells of 16 pixels, with thin dark walls; \
                from the green mark at 2,2 to the red mark at 5,7";
    here.run("maze dark-green.png").warns(line);
    assert_eq!(cells(&rows(&here.ok("batch dark-green.png")), "message"), [line]);
    here.run("maze dark-green.png --end 0,0").warns("to the given cell at 0,0");
    here.run("maze outside-round.png").warns("the cost is in pixels");
    here.run("maze one-exit.txt").warns("from the start mark at 1,1 to the gap at 2,6");
}

#[test]
fn ends_are_not_made_up_even_after_a_conversion() {
    let here = Sandbox::new();
    for (drawing, found) in [
        ("## ##\n#   #\n#####\n", "no marks, and one gap, at 0,2"),
        ("# # #\n#   #\n## ##\n", "3 gaps, at 0,1 and 0,3 and 2,2"),
        ("#####\n#S  #\n#####\n", "only the start mark at 1,1, and no gap"),
        ("## ##\n#S  #\n## ##\n", "only the start mark at 1,1, and 2 gaps"),
        ("#####\n#  E#\n#####\n", "only the goal mark at 1,3"),
        ("+ + +-+-+\n|       |\n+-+-+-+ +\n|       |\n+-+-+-+-+\n", "one gap, at 0,0"),
    ] {
        here.write("own", here.write("m", drawing).ok("convert m"));
        for file in ["m", "own"] {
            here.run(&format!("maze {file}")).exits(1).warns(found).warns("--start").warns("--end");
            assert_eq!(here.json(&format!("maze {file} --start 1,1 --end 1,3"))["cost"], 2);
            here.run(&format!("maze {file} --draw")).exits(0).prints("+---+");
        }
    }
}

#[test]
fn a_note_below_a_drawing_may_not_state_its_ends() {
    let here = Sandbox::new();
    here.write("m", "###\n#.#\n#.#\n###\n\nstart: 2 1\n").run("maze m 5 2").exits(1).warns("m:6:");
}

#[test]
fn a_batch_reads_what_maze_reads_and_says_why_it_skips_the_rest() {
    let here = Sandbox::new().with("navy.png squares.jpg bad-palette.png");
    here.ok("maze navy.png --picture own.png");
    here.ok("solve puzzle.txt --picture board.png");
    here.write("blank.png", saved(&DynamicImage::new_rgb8(40, 40)));
    here.run("batch . --csv all.csv --exclude *.txt")
        .exits(1)
        .prints("2 files skipped as ricochet drew the picture: ./board.png, ./own.png")
        .prints("1 file skipped as no maze shows in the picture: ./blank.png");
    assert_eq!(
        cells(&rows(&here.read("all.csv")), "file status cost"),
        ["./bad-palette.png|error|", "./navy.png|solved|18", "./squares.jpg|solved|18"]
    );
    here.run("maze own.png").exits(1).warns("ricochet drew");
    here.run("maze bad-palette.png").exits(1).warns("its palette is damaged");
}

#[test]
fn the_depth_of_a_pictures_colours_makes_no_difference() {
    let (here, picture) = (Sandbox::new(), image::load_from_memory(SQUARES).unwrap());
    let clean = here.write("m", SQUARES).ok("convert m");
    let deep = [picture.to_luma16().into(), picture.to_rgba16().into()];
    for other in deep.into_iter().chain([picture.to_luma_alpha8().into()]) {
        assert_eq!(here.write("m", saved(&other)).ok("convert m"), clean);
    }
}

#[test]
fn a_jpeg_is_read_the_way_up_that_it_is_shown() {
    // An EXIF segment with one entry: orientation 3, a half turn.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x03\0\0\0\0\0\0";
    let (start, rest) = include_bytes!("../cases/squares.jpg").split_at(2);
    let here = Sandbox::new();
    here.write("m", [start, exif, rest].concat()).run("maze m").warns("at 0,3 to the gap at 10,7");
    let upright = here.write("upright", [start, rest].concat()).ok("convert upright");
    assert_ne!(here.ok("convert m"), upright);
}

#[test]
fn an_animation_is_refused() {
    let frame = || image::Frame::new(image::load_from_memory(SQUARES).unwrap().into_rgba8());
    let mut file = Vec::new();
    image::codecs::gif::GifEncoder::new(&mut file).encode_frames([frame(), frame()]).unwrap();
    Sandbox::new().write("m", file).run("maze m").exits(1).warns("animation");
}

#[test]
fn grey_that_could_be_a_wall_or_a_solution_is_refused() {
    let mut picture = image::load_from_memory(SQUARES).unwrap().into_luma8();
    (4..8).for_each(|y| (20..28).for_each(|x| picture.put_pixel(x, y, [128].into())));
    let here = Sandbox::new();
    here.write("m", saved(&picture.into())).run("maze m").exits(1).warns("could be wall or floor");
}
