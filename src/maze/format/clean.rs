//! The fast path for clean lines: `12 13 brick`, with one separator and any line end but a lone CR.
//!
//! One vector comparison finds the words of a line, and each word is then read as a whole `u64`.
//! It accepts only what `plain` would read the same way, and leaves every other line to it.

use fearless_simd::{prelude::*, u8x32};

use super::plain::Entry;
use crate::maze::Wall;
use crate::maze::shape::Shape;

/// The longest clean line fits in a vector, and a word may be loaded from anywhere in it.
const WINDOW: usize = 48;
const MAX_DIGITS: usize = 9;

/// Appends the entries of the clean lines with which `text` opens, and returns what is left.
#[inline(always)]
pub(super) fn parse<'a, S: Simd>(
    simd: S,
    mut text: &'a [u8],
    shape: Shape,
    entries: &mut Vec<Entry>,
) -> &'a [u8] {
    // A number is a multiple of `cols` exactly when its product with this wraps to less than this.
    let reciprocal = (u64::MAX / u64::from(shape.cols)).wrapping_add(1);
    while let Some(window) = text.first_chunk::<WINDOW>() {
        let bytes = u8x32::from_slice(simd, &window[..32]);
        let end = (bytes.simd_eq(b'\n').to_bitmask() as u32).trailing_zeros() as usize;
        let non_digits = (bytes - b'0').simd_gt(9).to_bitmask() as u32;
        let first = non_digits.trailing_zeros() as usize;
        let second = (non_digits & non_digits.wrapping_sub(1)).trailing_zeros() as usize;
        let digits = [first, second.wrapping_sub(first + 1)];
        if end >= 32 || second >= end || digits.iter().any(|len| !(1..=MAX_DIGITS).contains(len)) {
            break;
        }
        let (a, b) = (number(window, 0, digits[0]), number(window, first + 1, digits[1]));
        let (low, high) = (a.min(b), a.max(b));
        let letters = (end - second - 1).wrapping_sub(usize::from(window[end - 1] == b'\r'));
        let wall = wall(word(window, second + 1), letters);
        let is_separated =
            (window[first] == window[second]) & matches!(window[first], b' ' | b'\t' | b',' | b';');
        let starts_row = u64::from(high).wrapping_mul(reciprocal) <= reciprocal.wrapping_sub(1);
        let is_east = (high - low == 1) & !starts_row;
        let is_pair = (is_east | (high - low == shape.cols)) & (high < shape.cells());
        if !(is_separated & is_pair & (wall != 0)) {
            break;
        }
        entries.push(Entry::new(low, is_east, wall));
        text = &text[end + 1..];
    }
    text
}

#[inline(always)]
fn word(window: &[u8; WINDOW], at: usize) -> u64 {
    window[at % 32..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

/// Adds up eight digits in three multiplications: as pairs, as fours, and as a whole.
#[inline(always)]
fn number(window: &[u8; WINDOW], at: usize, digits: usize) -> u32 {
    let ninth = digits / MAX_DIGITS;
    let ones = word(window, at + ninth) << (8 * (8 + ninth - digits)) & 0x0f0f_0f0f_0f0f_0f0f;
    let pairs = ones.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    let eight = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32;
    if ninth == 0 { eight } else { u32::from(window[at % 32] & 0xf) * 100_000_000 + eight }
}

/// The wall whose name is the first `letters` bytes of `word` in any letter case, or 0. Nothing
/// here branches, since the kinds come in no order that a processor could predict.
#[inline(always)]
fn wall(word: u64, letters: usize) -> u32 {
    const LOWER_CASE: u64 = u64::from_le_bytes([0x20; 8]);
    let name = (word | LOWER_CASE) & !(u64::MAX << (8 * letters.min(7)));
    let is =
        |text: &[u8; 8], wall: Wall| u32::from(name == u64::from_le_bytes(*text)) * wall as u32;
    is(b"none\0\0\0\0", Wall::None)
        | is(b"brick\0\0\0", Wall::Brick)
        | is(b"adobe\0\0\0", Wall::Adobe)
}
