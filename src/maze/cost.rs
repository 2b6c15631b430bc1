//! Exact costs: whole millionths, so that no sum is ever rounded.

use std::fmt;
use std::str::FromStr;

use crate::error::{Checked, Fault};
use crate::text::quote;
use crate::{Error, Number};

const DECIMALS: u32 = 6;
const UNIT: u128 = 10u128.pow(DECIMALS);
const MOST: u128 = 10u128.pow(12) * UNIT;

/// The cost of a wall or of a path.
///
/// It is parsed from a number from 0 to 10¹² with up to six decimals, or from `inf`.
///
/// ```
/// use ricochet::maze::Cost;
///
/// assert_eq!("2.50".parse::<Cost>()?.to_string(), "2.5");
/// assert_eq!("inf".parse::<Cost>()?, Cost::INFINITE);
/// assert_eq!(f64::from(Cost::try_from(1.0 / 3.0)?), 0.333333);
/// assert!("-1".parse::<Cost>().is_err());
/// # Ok::<(), ricochet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(pub(super) u128);

impl Cost {
    /// The cost of a wall that is never broken.
    pub const INFINITE: Self = Self(u128::MAX);

    /// The cost in millionths, unless it is infinite.
    pub fn millionths(self) -> Option<u128> {
        (self != Self::INFINITE).then_some(self.0)
    }

    pub(crate) const fn from_millionths(millionths: u128) -> Self {
        Self(millionths)
    }

    pub(crate) fn to_number(self) -> Option<Number> {
        self.millionths().map(Number::from_millionths)
    }

    /// In millionths, a step through a wall of this cost.
    pub(super) fn step(self) -> Option<u128> {
        self.millionths().map(|wall| wall + UNIT)
    }

    /// `1,250` could mean either of two numbers, and so could `1.250` if the context
    /// `has_decimal_commas`.
    pub(super) fn read(word: &str, has_decimal_commas: bool) -> Checked<Self> {
        let fault = |problem: &str| {
            Fault::new(format!("the cost {} {problem}", quote(word)))
                .help("give a number from 0 to 10^12 with up to six decimals, or `inf`")
        };
        if ["inf", "infinity", "∞"].iter().any(|name| word.eq_ignore_ascii_case(name)) {
            return Ok(Self::INFINITE);
        }
        let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
        let (number, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        let digits = [whole, fraction].concat();
        let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        let exponent = exponent.parse::<i16>().ok().filter(|_| is_number);
        let exponent = exponent.ok_or_else(|| fault("is not a number"))?;
        let (other_mark, name) = if has_decimal_commas { ('.', "point") } else { (',', "comma") };
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Ok(Self(0));
        } else if word.starts_with('-') {
            return Err(fault("is negative"));
        } else if number.contains(other_mark) && fraction.len() == 3 && !["0", ""].contains(&whole)
        {
            return Err(fault(&format!(
                "is ambiguous: its {name} could mark decimals or thousands"
            )));
        }
        let zeros = i64::from(exponent) + i64::from(DECIMALS) + whole.len() as i64
            - significant.len() as i64;
        let zeros = u32::try_from(zeros).map_err(|_| fault("has more than six decimals"))?;
        let scaled = || significant.parse::<u128>().ok()?.checked_mul(10u128.checked_pow(zeros)?);
        scaled().filter(|&cost| cost <= MOST).map(Self).ok_or_else(|| fault("is too large"))
    }
}

impl From<u32> for Cost {
    fn from(whole: u32) -> Self {
        Self(u128::from(whole) * UNIT)
    }
}

impl TryFrom<f64> for Cost {
    type Error = Error;

    /// Rounds to six decimals. It is an error if the number is negative, too large, or none.
    fn try_from(number: f64) -> Result<Self, Error> {
        format!("{number:.*}", DECIMALS as usize).parse()
    }
}

impl From<Cost> for f64 {
    fn from(cost: Cost) -> Self {
        cost.to_number().map_or(Self::INFINITY, |number| number.to_f64())
    }
}

impl FromStr for Cost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::read(text.trim(), false)?)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_number() {
            Some(number) => number.fmt(f),
            None => f.write_str("inf"),
        }
    }
}
