//! The manual's worked examples, run as they are written.

use crate::sandbox::Sandbox;

/// Runs each line that opens with `$`, which must print the lines below it. `…` stands for anything, and
/// the columns of a table may have any width.
/// Returns all that the commands printed.
fn follow(page: &str) -> String {
    let mut all_printed = String::new();
    let (here, mut commands) = (Sandbox::new(), 0);
    let mut lines = page.lines().peekable();
    while let Some(line) = lines.next() {
        let Some(command) = line.strip_prefix("    $ ") else { continue };
        let (command, file) =
            command.split_once(" > ").map_or((command, None), |(it, file)| (it, Some(file)));
        let printed = match command.strip_prefix("ricochet ") {
            Some(arguments) => here.run(
                &format!(" {arguments}")
                    .replace(" puzzles/", " ~/puzzles/")
                    .replace(" mazes/", " ~/mazes/"),
            ),
            None if command.starts_with("mkdir ") => continue,
            None => {
                here.write(file.unwrap(), command.strip_prefix("echo ").unwrap());
                continue;
            }
        };
        assert!(!printed.err.contains("error"), "{command}: {}", printed.err);
        file.inspect(|file| _ = here.write(file, &printed.out));
        while let Some(shown) =
            lines.next_if(|line| line.starts_with("    ") && !line.starts_with("    $ "))
        {
            for piece in shown[4..].split('…') {
                assert!(
                    narrowed(&printed.out).contains(&narrowed(piece)),
                    "no `{piece}` in:\n{}",
                    printed.out
                );
            }
        }
        all_printed += &printed.out;
        commands += 1;
    }
    assert!(commands > 0);
    all_printed
}

/// With two spaces in place of any longer run.
fn narrowed(text: &str) -> String {
    let mut narrowed = String::new();
    for letter in text.chars() {
        if letter != ' ' || !narrowed.ends_with("  ") {
            narrowed.push(letter);
        }
    }
    narrowed
}

#[test]
fn the_readme_is_right() {
    follow(include_str!("../../README.md"));
}

#[test]
fn a_class_is_graded() {
    follow(include_str!("../../docs/grading.md"));
}

#[test]
fn solvers_are_compared() {
    let printed = follow(include_str!("../../docs/comparing.md"));
    for piece in [
        "30 rows in ",
        " 30 solved",
        "| 16×16 | 10 | 10 |",
        "Typical speed-up over the baseline: ",
        " the geometric mean of the 30 rows that both runs answered.",
    ] {
        assert!(printed.contains(piece), "no `{piece}` in:\n{printed}");
    }
}

#[test]
fn a_stress_test_is_run() {
    // It is over sooner with fewer of the sizes and shorter limits.
    let page = include_str!("../../docs/stress-test.md").replace("64,128,256,512", "256");
    let printed =
        follow(&page.replace("limit 2s", "limit 50ms").replace("limit 5s", "limit 200ms"));
    assert!(printed.contains("| puzzle-256x256-r8-g4-s1-00001.txt |"), "{printed}");
    assert!(printed.contains(" time limit"), "{printed}");
}

#[test]
fn a_game_is_played() {
    let printed = follow(include_str!("../../docs/game.md"));
    assert!(printed.contains("\nred-circle ") && printed.contains("\nvortex "), "{printed}");
}
