//! The grammar. From loosest to tightest: `or`, `and`, `not`, comparisons, `+ -`, `* /`, a sign, `^`.

use std::{fmt, ops::Range, sync::Arc};

use winnow::{
    LocatingSlice, Parser, Stateful,
    ascii::{digit0, digit1},
    combinator::{alt, opt},
    error::{EmptyError, ParserError},
    stream::{Location, Stream},
    token::{one_of, take_while},
};

use super::{
    expr::{Binary, Expr, Unary},
    slip,
};

pub const MAX_LENGTH: usize = 4000;
pub const MAX_DEPTH: usize = 32;
const FUNCTIONS: &str = "min, max, abs, floor, ceil, round, sqrt, clamp and if";
const KEYWORDS: [&str; 3] = ["and", "or", "not"];

/// A formula that is well formed. Its names do not mean anything yet.
#[derive(Debug)]
pub struct Parsed {
    pub(super) text: String,
    pub(super) root: Expr,
    /// Where each `+` or `-` outside all brackets stands.
    pub(super) term_starts: Vec<usize>,
    names: Vec<Name>,
    slip: Option<SyntaxError>,
}

#[derive(Debug)]
pub struct Name {
    pub text: String,
    /// Its first use.
    pub span: Range<usize>,
    /// A call of one of [`HISTORY`] stands in a formula as a name does, and is worked out apart.
    pub call: Option<Call>,
}

#[derive(Debug)]
pub struct Call {
    pub function: String,
    /// Each has the whole formula for its text. For `count` there are none.
    pub arguments: Vec<Arc<Parsed>>,
    /// What stands between the brackets.
    pub inside: String,
}

/// The functions that read a game's history, which only a metric can.
const HISTORY: [&str; 10] =
    ["at", "first", "last", "total", "most", "least", "changes", "before", "final", "count"];

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub span: Range<usize>,
    pub message: String,
}

impl Parsed {
    pub fn new(text: &str) -> Result<Self> {
        Self::among(text, &[])
    }

    /// `hyphenated` are the tables with a `-` in their names, which is then no minus.
    pub fn among(text: &str, hyphenated: &[String]) -> Result<Self> {
        if let Some((start, _)) = text.char_indices().nth(MAX_LENGTH) {
            return fail(start..text.len(), format!("a formula may be at most {MAX_LENGTH} characters long"));
        }
        let mut input =
            Input { input: LocatingSlice::new(text), state: Notes { text, hyphenated, ..Notes::default() } };
        let mut root = expression(&mut input)?;
        if !input.is_empty() {
            return unexpected(&mut input, "an operator");
        }
        root.mark_decisive_sums(false);
        let Notes { names, term_starts, slip, .. } = input.state;
        let slip = slip.or_else(|| slip::range_with_a_dash(text));
        Ok(Self { text: text.to_owned(), root, term_starts, names, slip })
    }

    pub fn constant(value: f64) -> Self {
        Self {
            text: value.to_string(),
            root: Expr::Number(value),
            term_starts: Vec::new(),
            names: Vec::new(),
            slip: None,
        }
    }

    /// The text as it was written, which spans refer to.
    pub fn source(&self) -> &str {
        &self.text
    }

    /// Something in it that was probably not meant as it reads.
    pub fn slip(&self) -> Option<&SyntaxError> {
        self.slip.as_ref()
    }

    /// Whether it gives only 1 or 0, where `is_flag` says that of its names, by their places.
    pub fn is_condition(&self, is_flag: &dyn Fn(usize) -> bool) -> bool {
        self.root.is_condition(is_flag)
    }

    /// Its names and those inside its calls, but not the calls.
    pub fn plain_names(&self) -> Vec<&Name> {
        self.names
            .iter()
            .flat_map(|name| match &name.call {
                Some(call) => call.arguments.iter().flat_map(|argument| argument.plain_names()).collect(),
                None => vec![name],
            })
            .collect()
    }

    /// Each distinct name, in order of first use.
    pub fn names(&self) -> &[Name] {
        &self.names
    }
}

impl fmt::Display for Parsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&self.text))
    }
}

/// Spaces and needless brackets make no difference.
impl PartialEq for Parsed {
    fn eq(&self, other: &Self) -> bool {
        self.root == other.root
            && self.names.iter().map(|name| &name.text).eq(other.names.iter().map(|name| &name.text))
    }
}

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a formula could use `text` as a name.
pub fn is_name(text: &str) -> bool {
    Parsed::new(text).is_ok_and(|parsed| parsed.names.first().is_some_and(|name| name.text == text))
}

#[derive(Debug, Default)]
struct Notes<'a> {
    text: &'a str,
    hyphenated: &'a [String],
    slip: Option<SyntaxError>,
    names: Vec<Name>,
    term_starts: Vec<usize>,
    depth: usize,
}

type Input<'a> = Stateful<LocatingSlice<&'a str>, Notes<'a>>;
type Result<T> = std::result::Result<T, SyntaxError>;

/// One token of lookahead decides every choice, so an error is final and is never backtracked over.
impl ParserError<Input<'_>> for SyntaxError {
    type Inner = Self;

    fn from_input(input: &Input) -> Self {
        let at = input.current_token_start();
        Self { span: at..at, message: String::new() }
    }

    fn is_backtrack(&self) -> bool {
        self.message.is_empty()
    }

    fn into_inner(self) -> Result<Self> {
        Ok(self)
    }
}

fn expression(input: &mut Input) -> Result<Expr> {
    chain(input, conjunction, keyword("or").value(Binary::Or))
}

fn conjunction(input: &mut Input) -> Result<Expr> {
    chain(input, negation, keyword("and").value(Binary::And))
}

fn negation(input: &mut Input) -> Result<Expr> {
    match next(input, keyword("not")) {
        Some(_) => Ok(Expr::Unary(Unary::Not, Box::new(nested(input, negation)?))),
        None => comparison(input),
    }
}

fn comparison(input: &mut Input) -> Result<Expr> {
    let comparator = || {
        alt((
            "<=".value(Binary::AtMost),
            ">=".value(Binary::AtLeast),
            "==".value(Binary::Equal),
            "!=".value(Binary::Unequal),
            '<'.value(Binary::Less),
            '>'.value(Binary::Greater),
        ))
    };
    let left = sum(input)?;
    if let Some((found, span)) = next(input, alt(("<>", "=>", "=<"))) {
        return fail(span, format!("found `{found}`; compare with `!=`, `>=` or `<=`"));
    }
    let Some((op, _)) = next(input, comparator()) else { return Ok(left) };
    let right = sum(input)?;
    match next(input, comparator()) {
        Some((_, span)) => fail(span, "comparisons do not chain: write `a < b and b < c`"),
        None => Ok(Expr::chain(left, vec![(op, right)])),
    }
}

fn sum(input: &mut Input) -> Result<Expr> {
    chain(input, product, alt(('+'.value(Binary::Add), '-'.value(Binary::Subtract))))
}

fn product(input: &mut Input) -> Result<Expr> {
    chain(input, signed, alt(('*'.value(Binary::Multiply), '/'.value(Binary::Divide))))
}

fn signed(input: &mut Input) -> Result<Expr> {
    match next(input, one_of(['-', '+'])) {
        Some(('-', _)) => Ok(Expr::Unary(Unary::Negate, Box::new(nested(input, signed)?))),
        Some(_) => nested(input, signed),
        None => power(input),
    }
}

fn power(input: &mut Input) -> Result<Expr> {
    let base = atom(input)?;
    match next(input, '^') {
        Some(_) => Ok(Expr::chain(base, vec![(Binary::Power, nested(input, signed)?)])),
        None => Ok(base),
    }
}

fn atom(input: &mut Input) -> Result<Expr> {
    if let Some((value, span)) = next(input, number) {
        return if value.is_finite() {
            Ok(Expr::Number(value))
        } else {
            fail(span, "this number is too large")
        };
    }
    if let Some((_, open)) = next(input, '(') {
        let inner = nested(input, expression)?;
        return close(input, open).map(|()| inner);
    }
    let Some((name, span)) = next(input, word.verify(|word: &str| !KEYWORDS.contains(&word))) else {
        return unexpected(input, "a number, a name or `(`");
    };
    if let Some((_, open)) = next(input, '(') {
        if HISTORY.contains(&name) {
            return history(input, name, span.start, open);
        }
        let (mut arguments, mut commas) = (vec![nested(input, expression)?], Vec::new());
        while let Some((_, comma)) = next(input, ',') {
            commas.push(comma.start);
            arguments.push(nested(input, expression)?);
        }
        close(input, open)?;
        let (called, notes) = (call(name, arguments), &mut input.state);
        let has_too_many = called.is_err() && commas.len() > 2;
        let stray = slip::stray_comma(notes.text, &commas, matches!(name, "min" | "max") || has_too_many);
        return match called {
            Ok(expr) => {
                notes.slip = notes.slip.take().or(stray);
                Ok(expr)
            }
            Err(message) => Err(stray.unwrap_or(SyntaxError { span, message })),
        };
    }
    Ok(variable(input, Name { text: name.to_owned(), span, call: None }))
}

fn variable(input: &mut Input, name: Name) -> Expr {
    let names = &mut input.state.names;
    Expr::Variable(names.iter().position(|known| known.text == name.text).unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    }))
}

fn history(input: &mut Input, function: &str, start: usize, open: Range<usize>) -> Result<Expr> {
    let (text, mut arguments) = (input.state.text, Vec::new());
    if function == "count" {
        next(input, take_while(0.., |c| c != ')'));
    }
    while function != "count" && (arguments.is_empty() || next(input, ',').is_some()) {
        let outer = std::mem::take(&mut input.state.names);
        let mut root = nested(input, expression)?;
        root.mark_decisive_sums(true);
        let names = std::mem::replace(&mut input.state.names, outer);
        arguments.push(Arc::new(Parsed {
            text: text.to_owned(),
            root,
            term_starts: Vec::new(),
            names,
            slip: None,
        }));
    }
    close(input, open.clone())?;
    let end = text.len() - input.len();
    let call = Call { function: function.into(), arguments, inside: text[open.end..end - 1].trim().into() };
    Ok(variable(input, Name { text: one_line(&text[start..end]), span: start..end, call: Some(call) }))
}

fn call(function: &str, mut arguments: Vec<Expr>) -> std::result::Result<Expr, String> {
    let count = arguments.len();
    let takes = |what: &str| format!("`{function}` takes {what}, but was given {count}");
    let unary = match function {
        "min" | "max" if count < 2 => return Err(takes("two values or more")),
        "min" | "max" => {
            let op = if function == "min" { Binary::Min } else { Binary::Max };
            let first = arguments.remove(0);
            return Ok(Expr::chain(first, arguments.into_iter().map(|x| (op, x)).collect()));
        }
        "clamp" => {
            let [x, low, high] = arguments.try_into().map_err(|_| takes("three values (x, low, high)"))?;
            return Ok(Expr::chain(x, vec![(Binary::Max, low), (Binary::Min, high)]));
        }
        "if" => {
            return arguments.try_into().map(Expr::If).map_err(|_| takes("three values (condition, a, b)"));
        }
        "abs" => Unary::Abs,
        "floor" => Unary::Floor,
        "ceil" => Unary::Ceil,
        "round" => Unary::Round,
        "sqrt" => Unary::Sqrt,
        _ => return Err(format!("unknown function `{function}`: there are {FUNCTIONS}, and `*` multiplies")),
    };
    let [x] = arguments.try_into().map_err(|_| takes("one value"))?;
    Ok(Expr::Unary(unary, Box::new(x)))
}

fn chain<'a>(
    input: &mut Input<'a>,
    operand: fn(&mut Input) -> Result<Expr>,
    mut operator: impl Parser<Input<'a>, Binary, EmptyError>,
) -> Result<Expr> {
    let first = operand(input)?;
    let mut rest = Vec::new();
    while let Some((op, span)) = next(input, operator.by_ref()) {
        if input.state.depth == 0 && matches!(op, Binary::Add | Binary::Subtract) {
            input.state.term_starts.push(span.start);
        }
        rest.push((op, operand(input)?));
    }
    Ok(Expr::chain(first, rest))
}

/// All recursion goes through here, which bounds the stack for everything that later walks the tree.
fn nested(input: &mut Input, inner: fn(&mut Input) -> Result<Expr>) -> Result<Expr> {
    if input.state.depth == MAX_DEPTH {
        let at = input.current_token_start();
        return fail(at..at, format!("a formula may nest at most {MAX_DEPTH} levels deep"));
    }
    input.state.depth += 1;
    let expr = inner(input);
    input.state.depth -= 1;
    expr
}

fn close(input: &mut Input, open: Range<usize>) -> Result<()> {
    match next(input, ')') {
        Some(_) => Ok(()),
        None if input.is_empty() => fail(open, "this `(` is never closed"),
        None => unexpected(input, "an operator or `)`"),
    }
}

/// Skips spaces, then takes the token if it is there.
fn next<'a, T>(
    input: &mut Input<'a>,
    token: impl Parser<Input<'a>, T, EmptyError>,
) -> Option<(T, Range<usize>)> {
    (take_while(0.., char::is_whitespace), opt(token.with_span())).parse_next(input).ok()?.1
}

fn number(input: &mut Input) -> winnow::Result<f64, EmptyError> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    (digits, opt(exponent)).take().parse_to().parse_next(input)
}

fn word<'a>(input: &mut Input<'a>) -> winnow::Result<&'a str, EmptyError> {
    let is_inner = |c: char| c.is_alphanumeric() || unicode_ident::is_xid_continue(c);
    let rest = &input.state.text[input.current_token_start()..];
    let starts_here =
        |table: &&String| rest.strip_prefix(*table).is_some_and(|rest| !rest.starts_with(is_inner));
    let table = input.state.hyphenated.iter().filter(starts_here).map(String::len).max().unwrap_or(0);
    if !rest.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return Err(EmptyError);
    }
    let after = rest[table..].trim_start_matches(|c| is_inner(c) || c == '.');
    Ok(input.next_slice(rest.len() - after.len()))
}

fn keyword<'a>(keyword: &'static str) -> impl Parser<Input<'a>, &'a str, EmptyError> {
    word.verify(move |word: &str| word == keyword)
}

fn unexpected<T>(input: &mut Input, expected: &str) -> Result<T> {
    let token = alt((word, number.take(), winnow::token::any.take()));
    let Some((found, span)) = next(input, token) else {
        let at = input.current_token_start();
        return fail(at..at, format!("expected {expected}, but the formula ends"));
    };
    let advice = match found {
        "," | ";" => "; write numbers as 1500.25, with commas only between a function's values",
        "=" if span.start == 0 => "; a formula starts without one",
        "=" => "; compare with `==`, `<=` or `>=`",
        "&" | "|" | "!" => "; write `and`, `or` and `not` as words",
        "%" => "; write a plain number in the key's own unit",
        "*" => "; a power is written `a ^ b`",
        "−" | "–" | "—" => "; this is a dash, so type a plain `-`",
        "≠" | "≤" | "≥" => "; compare with `!=`, `<=` or `>=`",
        "“" | "”" | "„" | "‘" | "’" | "«" | "»" => {
            "; curly quotes come from a word processor, so type straight ones"
        }
        "×" | "·" | "÷" => "; multiply with `*` and divide with `/`",
        _ => "",
    };
    fail(span, format!("expected {expected}, found `{}`{advice}", found.escape_debug()))
}

fn fail<T>(span: Range<usize>, message: impl Into<String>) -> Result<T> {
    Err(SyntaxError { span, message: message.into() })
}
