//! A length, a cost or a count: exact at any size.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::Error;
use crate::error::Fault;

use crate::text::quote;

const UNIT: u128 = 1_000_000;

/// A number that is not negative, with up to six decimals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Millionths(u128),
    /// The digits of a count that is too large for that.
    Digits(Box<str>),
    /// As a spreadsheet saved it, with an exponent and without its last digits.
    Rounded(Box<str>),
}

impl Number {
    /// The exact value in millionths, if it is known and fits.
    pub fn millionths(&self) -> Option<u128> {
        if let Form::Millionths(millionths) = self.0 { Some(millionths) } else { None }
    }

    /// The exact value, if it is known, whole and fits.
    pub fn to_u64(&self) -> Option<u64> {
        (self.millionths().filter(|it| it % UNIT == 0)? / UNIT).try_into().ok()
    }

    /// The same for a count, which may be larger.
    pub fn to_u128(&self) -> Option<u128> {
        self.to_string().parse().ok()
    }

    /// The nearest floating-point number.
    pub fn to_f64(&self) -> f64 {
        self.to_string().parse().unwrap_or(f64::INFINITY)
    }

    /// Whether a spreadsheet has cut digits off it.
    pub(crate) fn is_rounded(&self) -> bool {
        matches!(self.0, Form::Rounded(_))
    }

    pub(crate) fn from_millionths(millionths: u128) -> Self {
        Self(Form::Millionths(millionths))
    }

    pub(crate) fn of_count(count: &BigUint) -> Self {
        let digits = count.to_string();
        Self::read(&digits).unwrap_or_else(|| Self(Form::Digits(digits.into())))
    }

    /// To two decimals, or to three if those would be zeros.
    pub(crate) fn of_share(share: f64) -> Self {
        let unit = if share < 0.005 { UNIT / 1000 } else { UNIT / 100 };
        Self(Form::Millionths((share * (UNIT / unit) as f64).round() as u128 * unit))
    }

    pub(crate) fn after(whole: u64) -> Self {
        Self(Form::Millionths((u128::from(whole) + 1) * UNIT))
    }

    fn read(text: &str) -> Option<Self> {
        let text = text.trim().replace(',', ".");
        text.parse::<f64>().ok().filter(|_| text.starts_with(|c: char| c.is_ascii_digit()))?;
        if text.contains(['e', 'E']) {
            return Some(Self(Form::Rounded(text.into())));
        }
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        // Other programs print more decimals, and the seventh rounds the rest.
        let millionths =
            format!("{whole}{fraction:0<7.7}").parse().map(|it: u128| it.saturating_add(5) / 10);
        Some(Self(millionths.map_or_else(|_| Form::Digits(whole.into()), Form::Millionths)))
    }
}

impl From<u64> for Number {
    fn from(whole: u64) -> Self {
        Self(Form::Millionths(u128::from(whole) * UNIT))
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::read(text)
            .ok_or_else(|| Fault::new(format!("{} is not a number", quote(text))))?)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Millionths(millionths) => match (millionths / UNIT, millionths % UNIT) {
                (whole, 0) => write!(f, "{whole}"),
                (whole, part) => {
                    write!(f, "{whole}.{}", format!("{part:06}").trim_end_matches('0'))
                }
            },
            Form::Digits(text) | Form::Rounded(text) => f.write_str(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_every_digit() {
        let read = |text: &str| text.parse::<Number>().unwrap().to_string();
        let huge = "9".repeat(60);
        assert_eq!([read("3,50"), read("12.0"), read(&huge)], ["3.5", "12", &huge]);
        assert_eq!(read("1.41421356"), "1.414214");
        assert!("1.9E+30".parse::<Number>().unwrap().is_rounded());
        assert!(["-1", "inf", "six", ""].iter().all(|text| text.parse::<Number>().is_err()));
    }
}
