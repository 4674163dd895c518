//! Numbers as spreadsheets show them, in any locale.

/// What the rest of a sheet says about its decimal mark.
#[derive(Clone, Copy)]
pub struct Locale {
    has_points: bool,
    has_commas: bool,
    separator: char,
    count: usize,
}

impl Locale {
    pub fn of<'a>(separator: char, numbers: impl Iterator<Item = &'a str>) -> Self {
        let mut locale = Self { has_points: false, has_commas: false, separator, count: 0 };
        for numeral in numbers.filter_map(Numeral::read) {
            locale.count += 1;
            locale.has_points |= numeral.readings[1].is_none();
            locale.has_commas |= numeral.readings[0].is_none();
        }
        locale
    }

    /// The decimal mark, if there are plain cases of one and none of the other.
    pub fn mark(self) -> Option<char> {
        (self.has_points != self.has_commas).then_some(if self.has_points { '.' } else { ',' })
    }

    /// Many numbers without one decimal among them were probably rounded by their format.
    pub fn shows_no_decimals(self) -> bool {
        self.count >= 20 && !self.has_points && !self.has_commas
    }

    pub fn may_use_commas(self) -> bool {
        self.has_commas || self.separator == ';'
    }
}

pub struct Numeral {
    /// In digits that Rust parses: if the decimal mark is a point, and if it is a comma.
    readings: [Option<Plain>; 2],
    pub is_percent: bool,
}

#[derive(Clone, PartialEq)]
pub struct Plain {
    pub text: String,
    pub value: f64,
    /// The worth of a 1 in its last digit.
    pub last_place: f64,
    has_exponent: bool,
}

pub enum Readings<'a> {
    One(&'a Plain),
    /// As in 1.234 or 1,234.
    Two {
        mark: char,
        decimal: &'a Plain,
        thousands: &'a Plain,
    },
}

impl Numeral {
    pub fn read(text: &str) -> Option<Self> {
        let (text, is_percent) = text.strip_suffix('%').map_or((text, false), |rest| (rest.trim_end(), true));
        let (sign, text) = match text.strip_prefix(['-', '−', '–']) {
            Some(rest) => ("-", rest),
            None => ("", text.strip_prefix('+').unwrap_or(text)),
        };
        let (digits, exponent) = match text.split_once(['e', 'E']) {
            Some((digits, exponent)) => (digits, Some(i32::from(exponent.parse::<i16>().ok()?))),
            None => (text, None),
        };
        let readings = ['.', ','].map(|mark| {
            let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
            let whole = if is_digits(whole) { whole.to_owned() } else { ungrouped(whole, exponent)? };
            if !is_digits(fraction) || whole.len() + fraction.len() == 0 {
                return None;
            }
            let power =
                exponent.unwrap_or(0) - 2 * i32::from(is_percent) - i32::try_from(fraction.len()).ok()?;
            let text = format!("{sign}{whole}{fraction}");
            let text = if power == 0 { text } else { format!("{text}e{power}") };
            let (value, last_place) = (text.parse().ok()?, libm::exp10(power.into()));
            Some(Plain { text, value, last_place, has_exponent: exponent.is_some() })
        });
        readings.iter().any(Option::is_some).then_some(Self { readings, is_percent })
    }

    pub fn readings(&self) -> Readings<'_> {
        match &self.readings {
            [Some(point), Some(comma)] if point.last_place < comma.last_place => {
                Readings::Two { mark: '.', decimal: point, thousands: comma }
            }
            [Some(point), Some(comma)] if point != comma => {
                Readings::Two { mark: ',', decimal: comma, thousands: point }
            }
            [Some(only), _] | [_, Some(only)] => Readings::One(only),
            [None, None] => unreachable!("`read` makes no numeral without a reading"),
        }
    }
}

impl Plain {
    /// Whether `number`, shown to this many digits, would look like this.
    pub fn rounds(&self, number: f64) -> bool {
        (self.value - number).abs() <= self.last_place * 0.500_001
    }

    /// Whether this is `number` after a spreadsheet has held it: one keeps 15 digits, and by default saves
    /// as few as 9 of a fraction, or 3 before an exponent.
    pub fn stands_for(&self, number: f64) -> bool {
        let mantissa = self.text.split('e').next().unwrap_or_default().trim_start_matches(['-', '0']);
        if mantissa.trim_end_matches('0').len() > 15 {
            return false;
        }
        let is_cut = match mantissa.len() {
            digits if self.has_exponent => digits >= 3,
            digits => digits >= 9 && self.last_place < 1.0 || digits >= 5 && self.last_place < 2e-9,
        };
        let is_long = number.abs() >= 1e15 && (self.value / number - 1.0).abs() < 1e-14;
        self.value == number || is_long || is_cut && self.rounds(number)
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a whole number that is written in groups of three.
fn ungrouped(text: &str, exponent: Option<i32>) -> Option<String> {
    let divider =
        text.chars().find(|c| !c.is_ascii_digit()).filter(|c| ".,'’_".contains(*c) || c.is_whitespace())?;
    let groups: Vec<&str> = text.split(divider).collect();
    let starts_well = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    let are_threes = groups[1..].iter().all(|group| group.len() == 3 && is_digits(group));
    (starts_well && are_threes && exponent.is_none()).then(|| groups.concat())
}
