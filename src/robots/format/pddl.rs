//! The PDDL of the International Planning Competition of 2023.

/// `robot-1` is A, and so on.
pub(crate) fn robot_letter(name: &str) -> Option<char> {
    let number: usize = name.to_ascii_lowercase().strip_prefix("robot-")?.parse().ok()?;
    ('A'..='Z').nth(number.checked_sub(1)?)
}
