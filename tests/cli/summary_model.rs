//! The summary's rule against a simple model, over random sequences of runs, edits, kills and damage:
//! a run changes only the rows that it answers, and no line of the file leaves without a copy.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::sandbox::{Printed, Sandbox};

const FILES: [&str; 3] = ["a.txt", "b.txt", "c.txt"];
/// What an input can hold, and its cost. The last is no puzzle.
const CONTENTS: [(&str, &str); 3] =
    [("2 2 robot A 1 1 goal A 2 1", "1"), ("2 2 robot A 1 1 goal A 2 2", "2"), ("2 2 robot", "")];
/// Each solver's name, and its script. They kill their batch at the file that `fatal` names.
const SOLVERS: [(&str, &str); 3] = [
    ("ricochet", ""),
    ("good", "if grep -q 'A 2 2' $1; then echo AS AE; else echo AS; fi"),
    ("bad", "echo AN"),
];
const REMARKS: [&str; 3] = ["Total,,,,=SUM(E2:E4)", "Checked on Monday", "one,two,three,four,five"];

struct World {
    here: Sandbox,
    dice: Xoshiro256PlusPlus,
    contents: BTreeMap<&'static str, usize>,
    /// The lines that have left the summary, and that nothing in it can stand for.
    must_be_backed_up: BTreeSet<String>,
}

/// A whole row's file and solver.
fn owner(line: &str) -> Option<(String, String)> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(line.as_bytes());
    let cells = reader.records().next()?.ok().filter(|cells| cells.len() >= 42)?;
    let is_row = FILES.contains(&&cells[0]) && !line.contains('\0');
    is_row.then(|| (cells[0].into(), cells[39].into()))
}

/// A line without the empty cells at its end, which a new column of the user's adds to.
fn bare(line: &str) -> String {
    line.trim_end_matches(',').into()
}

impl World {
    fn new(seed: u64) -> Self {
        let here = Sandbox::new();
        for (name, script) in SOLVERS {
            let killing = "[ \"$(cat fatal)\" = $1 ] && kill -9 $PPID";
            here.write(&format!("{name}.sh"), format!("{killing}\n{script}\n"));
        }
        FILES.iter().for_each(|file| _ = here.write(file, CONTENTS[0].0));
        let (dice, contents) = (SeedableRng::seed_from_u64(seed), FILES.map(|it| (it, 0)).into());
        Self { here, dice, contents, must_be_backed_up: BTreeSet::new() }
    }

    fn below(&mut self, count: usize) -> usize {
        self.dice.next_u32() as usize % count
    }

    /// It is counted in cells, so that a seed hits the same one however many digits the measured times have.
    fn place_in(&mut self, text: &str, range: Range<usize>) -> usize {
        let cells: Vec<_> = text[range.clone()].split([',', '\n']).collect();
        let cell = self.below(cells.len());
        let before: usize = cells[..cell].iter().map(|it| it.len() + 1).sum();
        range.start + before + self.below(cells[cell].len() + 1)
    }

    fn summary(&self) -> String {
        fs::read_to_string(self.here.path("s.csv")).unwrap_or_default()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.here.path("")).unwrap();
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect()
    }

    fn step(&mut self) {
        let mut text = self.summary();
        let rows_begin = text.find('\n').map_or(0, |end| end + 1);
        let is_sound = text.ends_with('\n') && text.len() > rows_begin && !text.contains('\0');
        match self.below(10) {
            0 => {
                let (file, content) = (FILES[self.below(3)], self.below(3));
                self.here.write(file, CONTENTS[content].0);
                self.contents.insert(file, content);
            }
            1 if is_sound => text += &format!("{}\n", REMARKS[self.below(3)]),
            2 if is_sound && text.lines().last().and_then(owner).is_some() => {
                text.insert_str(text.len() - 1, &format!(",note {}", self.below(100)));
            }
            3 if is_sound && text.lines().last().and_then(owner).is_some() => {
                let last_row = text.trim_end().rfind('\n').unwrap() + 1;
                let before_time =
                    text[last_row..].rfind(",0.").map_or(text.len() - 1, |it| last_row + it);
                let end = self.place_in(&text, last_row + 1..before_time);
                text.truncate(end);
            }
            4 if is_sound => {
                let start = self.place_in(&text, rows_begin..text.len() - 1);
                let next_cells =
                    text[start..].match_indices([',', '\n']).take(60).last().unwrap().0;
                let end = 1 + self.place_in(&text, start..start + next_cells);
                text.replace_range(start..end, &"\0".repeat(end - start));
            }
            _ => return self.run(),
        }
        if is_sound {
            self.here.write("s.csv", text);
        }
    }

    fn run(&mut self) {
        let solver = SOLVERS[self.below(3)].0;
        let first = self.below(3);
        let files = &FILES[first..(first + 1 + self.below(3)).min(3)];
        let resumes = self.below(8) > 0;
        let fatal = if self.below(4) == 0 { files[self.below(files.len())] } else { "" };
        let flags = if resumes { "--resume" } else { "" };
        let mut command = self
            .here
            .write("fatal", fatal)
            .command(&format!("batch {} --csv s.csv --one-at-a-time {flags}", files.join(" ")));
        if solver != "ricochet" {
            command.args(["--run", &format!("sh {solver}.sh {{}}"), "--name", solver]);
        }
        let before = self.summary();
        let printed = Printed::from(command.spawn().unwrap());
        let after = self.summary();
        let is_answered = |(file, by): &(String, String)| files.contains(&&**file) && by == solver;
        let context = format!("{command:?}\n{printed:?}\nbefore:\n{before}\nafter:\n{after}");

        let staying: BTreeSet<_> = after.lines().map(bare).collect();
        let backed_up = self.backed_up();
        let owners: Vec<_> = before.lines().filter_map(owner).collect();
        for line in before.lines().skip(1).filter(|&line| !staying.contains(&bare(line))) {
            assert!(backed_up.contains(&bare(line)), "no copy of {line}\n{context}");
            assert!(!resumes || !REMARKS.contains(&line), "lost {line}\n{context}");
            // After a kill, a row may stand above its successor.
            let is_replaced =
                |it: &_| is_answered(it) || owners.iter().filter(|&other| other == it).count() > 1;
            assert!(
                !resumes || owner(line).is_none_or(|it| is_replaced(&it)),
                "changed {line}\n{context}"
            );
            if owner(line).is_none() {
                self.must_be_backed_up.insert(bare(line));
            }
        }
        let is_kept = |line: &String| backed_up.contains(line) || staying.contains(line);
        assert!(self.must_be_backed_up.iter().all(is_kept), "a backup has gone\n{context}");
        if printed.code.is_some() {
            self.check_answers(files, solver, &context);
            assert!(self.names().iter().all(|name| !name.starts_with('.')), "{context}");
        }
    }

    fn backed_up(&self) -> BTreeSet<String> {
        let backups = self.names().into_iter().filter(|name| name.ends_with(".bak"));
        backups.flat_map(|name| Vec::from_iter(self.here.read(name).lines().map(bare))).collect()
    }

    fn check_answers(&self, files: &[&str], solver: &str, context: &str) {
        let rows = ricochet::summary::read(&self.here.path("s.csv")).unwrap();
        for &file in files {
            let cost = CONTENTS[self.contents[file]].1;
            let own = rows.iter().filter(|row| row.file == file && *row.solver == *solver);
            // A program's row about a file that is bad now stays beside the error.
            let is_current =
                |row: &&ricochet::answer::Answer| cost.is_empty() == row.seconds.is_none();
            let (current, other): (Vec<_>, Vec<_>) = own.partition(is_current);
            let expected = match (cost, solver) {
                ("", _) => "error",
                (_, "bad") => "wrong",
                _ => cost,
            };
            assert_eq!(
                Vec::from_iter(current.iter().map(|row| row.words())),
                [expected],
                "{context}"
            );
            assert!(other.is_empty() || cost.is_empty() && solver != "ricochet", "{context}");
        }
    }
}

#[test]
fn a_run_changes_only_its_rows_and_no_line_leaves_without_a_copy() {
    let seeds = std::env::var("RICOCHET_CASES").map_or(16, |cases| cases.parse().unwrap());
    for seed in 0..seeds {
        let mut world = World::new(seed);
        (0..24).for_each(|_| world.step());
    }
}
