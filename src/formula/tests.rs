use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    parse::{MAX_DEPTH, MAX_LENGTH},
    *,
};

inputs!(Xyz { x, y, z });

fn bind(text: &str) -> Bound {
    let parsed = Parsed::new(text).unwrap_or_else(|error| panic!("{text}: {}", error.message));
    let binding = |name: &str| match Xyz::NAMES.iter().position(|input| *input == name) {
        Some(input) => Binding::Input(input),
        None => Binding::Constant(0.25),
    };
    let bindings = parsed.names().iter().map(|name| binding(&name.text)).collect();
    Bound::new(Arc::new(parsed), bindings)
}

fn compile(text: &str) -> Formula<Xyz> {
    Formula::new(bind(text), Arc::new("`rule`"))
}

/// `None` for a fault.
fn eval(text: &str, [x, y, z]: [f64; 3]) -> Option<f64> {
    let value = compile(text).eval(Xyz { x, y, z });
    take_fault().is_none().then_some(value)
}

#[track_caller]
fn assert_gives(cases: &[(&str, f64)]) {
    let inputs = [2.0, -3.0, 0.0];
    for &(text, expected) in cases {
        assert_eq!(eval(text, inputs), Some(expected), "compiled {text}");
        assert_eq!(bind(text).value(&inputs), expected, "as written {text}");
    }
}

#[test]
fn operators_bind_as_in_arithmetic() {
    assert_gives(&[
        ("1 + x * 3", 7.0),
        ("10 - x - 3", 5.0),
        ("12 / x / 3", 2.0),
        ("12 / x * 3", 18.0),
        ("-x ^ 2", -4.0),
        ("x ^ 3 ^ 2", 512.0),
        ("x ^ -1", 0.5),
        ("1 - -y", -2.0),
        ("(1 + x) * (y + 1)", -6.0),
        (" .5 +\r\n\t2. * 1e1 + run.w", 20.75),
        ("x + 1 > 2", 1.0),
        ("x > 0 or y > 0 and z > 0", 1.0),
        ("not x > 5 and y <= -3", 1.0),
        ("(x >= 2) + (x < 2) + (x == 2) + (x != 2)", 2.0),
        ("notional + order + android", 0.75),
    ]);
}

#[test]
fn functions_give_their_usual_values() {
    assert_gives(&[
        ("min(x, y, z)", -3.0),
        ("max(y, z, 1)", 1.0),
        ("abs(y)", 3.0),
        ("floor(y / 2)", -2.0),
        ("ceil(y / 2)", -1.0),
        ("round(y / 2)", -2.0),
        ("round(x + 0.5)", 3.0),
        ("sqrt(8 * x)", 4.0),
        ("clamp(y, -1, 1)", -1.0),
        ("clamp(x, -1, 1)", 1.0),
        ("max(5, min(x, 1))", 5.0),
        ("if(y, 10, 20) + if(z, 1, 2)", 12.0),
    ]);
}

#[test]
fn decimals_round_and_compare_as_on_paper() {
    assert_gives(&[
        ("floor(50 * x * 1.15)", 115.0),
        ("ceil(50 * x * 0.07)", 7.0),
        ("round(1.005 * 50 * x)", 101.0),
        ("round(-1.005 * 50 * x)", -101.0),
        ("floor(0.3 / (x / 20))", 3.0),
        ("floor((x + 98.1 - 100) * 10)", 1.0),
        ("ceil(1000 * 1.1 ^ -y)", 1331.0),
        ("0.1 + x / 10 == 0.3", 1.0),
        ("(0.1 * -y > 0.3) + (0.1 * -y != 0.3) + (0.3 < 0.1 * -y)", 0.0),
        ("if(0.1 * y + 0.3, 1, 2)", 2.0),
        ("0.1 + 0.2 - 0.3", 0.0),
        // Fifteen digits still tell numbers apart.
        ("floor(0.999999999999999 + z)", 0.0),
        ("1.00000000000001 + z > 1", 1.0),
        ("ceil(1e-30 * x)", 1.0),
        ("999999999999997 + x > 999999999999998", 1.0),
        ("x / z > 1e308", 1.0),
    ]);
}

#[test]
fn a_cap_or_a_guard_covers_a_zero_divisor() {
    assert_gives(&[
        ("min(10, x / z + 1)", 10.0),
        ("min(10, x / 0)", 10.0),
        ("clamp(100 * y / z, -400, 400)", -400.0),
        ("if(z == 0, 1, z / z)", 1.0),
        ("z != 0 and z / z > 1", 0.0),
        ("z == 0 or z / z > 1", 1.0),
    ]);
}

#[test]
fn nothing_swallows_a_nan() {
    let hosts = "min(#, 1); min(1, #); max(#, 1); max(1, #); clamp(#, 0, 1); clamp(1, #, 2); clamp(1, 0, #); \
                 if(#, 1, 2); # < 1; 1 >= #; # == 1; # != 1; not #; # and 0; 1 and #; # or 1; 0 * #; # ^ 0; 1 ^ #";
    for host in hosts.split(';') {
        for nan in ["(z / z)", "sqrt(y)", "(0 / 0)"] {
            assert_eq!(eval(&host.replace('#', nan), [2.0, -3.0, 0.0]), None, "{host} with {nan}");
        }
        assert_eq!(eval(&host.replace('#', "x"), [f64::NAN, 0.0, 0.0]), None, "{host} with a NaN input");
    }
}

#[test]
fn an_unused_input_cannot_cause_a_fault() {
    assert_eq!(eval("2 * x", [4.0, f64::INFINITY, f64::NAN]), Some(8.0));
}

#[test]
fn the_first_fault_is_kept_and_names_the_rule_and_its_inputs() {
    let formula = compile("x / z");
    assert!(take_fault().is_none());
    assert_eq!(formula.eval(Xyz { x: 3.0, y: 1.5, z: 0.0 }), 0.0);
    formula.eval(Xyz { x: 9.0, y: 9.0, z: 0.0 });
    assert_eq!(
        take_fault().unwrap().to_string(),
        "`rule` is not finite: `x / z` gives inf with x=3 y=1.5 z=0"
    );
    assert!(take_fault().is_none());
}

#[test]
fn division_and_rounding_are_not_disturbed_by_regrouping() {
    assert_eq!(eval("x / 49", [49.0, 0.0, 0.0]), Some(1.0));
    // Multiplied out, this is 0.7 - 0.6000000000000001, which is short of 0.1.
    assert_eq!(eval("0.1 * (x - y) >= 0.1", [7.0, 6.0, 0.0]), Some(1.0));
    assert_eq!(eval("floor(0.1 * (x - y))", [23.0, 13.0, 0.0]), Some(1.0));
}

#[test]
fn weighted_sums_and_constants_need_no_call() {
    for text in
        ["50 + w * (x - y) - z / 8", "max(0, 6 + 2 * x)", "clamp(x + y, -w, w)", "if(w > 0, x, y * y)"]
    {
        assert!(compile(text).other_terms.is_none(), "{text}");
    }
    assert_eq!(compile("sqrt(w) * 4").constant, 2.0);
}

#[test]
fn a_table_gives_what_its_formula_does_and_faults_only_when_asked() {
    inputs!(X { x });
    let table = Tabulated::new(Formula::<X>::new(bind("60 / (x - 3)"), Arc::new("`rule`")));
    assert_eq!([0, 4, 33, 63].map(|x| table.at(x, 0.0)), [-20.0, 60.0, 2.0, 1.0]);
    assert!(take_fault().is_none());
    table.at(3, 0.0);
    assert!(take_fault().unwrap().to_string().contains("x=3"));
}

#[test]
fn terms_are_the_signed_parts_of_the_outer_sum() {
    let terms = |text| compile(text).terms(Xyz { x: 2.0, y: -3.0, z: 0.0 }, &0.0);
    let expected = [("50", 50.0), ("2 * (x + 1)", 6.0), ("- abs(y - 1)", -4.0)];
    assert_eq!(
        terms("50 + 2 * (x + 1)\n - abs(y - 1)"),
        expected.map(|(text, value)| (text.to_owned(), value))
    );
    assert_eq!(terms("x + 1 > y"), [("x + 1 > y".to_owned(), 1.0)]);
    assert_eq!(terms("(x + 1)"), [("(x + 1)".to_owned(), 3.0)]);
}

#[test]
fn an_error_points_at_the_mistake_and_names_it() {
    for (text, column, cause) in [
        ("", 0, "formula ends"),
        ("1 +", 3, "formula ends"),
        ("2 * (x + 1", 4, "never closed"),
        ("x + 1)", 5, "found `)`"),
        ("2 x", 2, "expected an operator"),
        ("x ** 2", 3, "a ^ b"),
        ("0,5 * x", 1, "1500.25"),
        ("if(x = 1, 2, 3)", 5, "`==`"),
        ("0 < x < 5", 6, "do not chain"),
        ("1 + log(x)", 4, "unknown function `log`"),
        ("clamp(x, 1)", 0, "three values"),
        ("min(x)", 0, "two values"),
        ("min(x, )", 7, "found `)`"),
        ("5 − x", 2, "plain `-`"),
        ("x + 1e999", 4, "too large"),
        ("x and or y", 6, "found `or`"),
    ] {
        let error = Parsed::new(text).unwrap_err();
        assert!(error.message.contains(cause), "{text}: {}", error.message);
        assert_eq!(error.span.start, column, "{text}");
    }
}

#[test]
fn formulas_at_the_limits_fit_a_small_stack_and_larger_ones_are_refused() {
    let nest = |open: &str, close: &str, depth| format!("{}x{}", open.repeat(depth), close.repeat(depth));
    let check = move || {
        for (operator, expected) in [('+', 2000.0), ('*', 1.0), ('/', 1.0)] {
            let longest = format!("x{}", format!("{operator}x").repeat(MAX_LENGTH / 2 - 1));
            assert_eq!(eval(&longest, [1.0; 3]), Some(expected));
            assert!(Parsed::new(&format!("{longest}+x")).unwrap_err().message.contains("4000 characters"));
        }
        for (open, close) in
            [("(", ")"), ("-", ""), ("not ", ""), ("x^", ""), ("abs(0 or 1 and 1 < 1 + 1 * ", ")")]
        {
            assert_eq!(eval(&nest(open, close, MAX_DEPTH), [1.0; 3]), Some(1.0), "{open}");
            assert!(
                Parsed::new(&nest(open, close, MAX_DEPTH + 1)).unwrap_err().message.contains("32 levels")
            );
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
}

/// Any formula. Its numbers have few binary digits, so most regrouped sums are exact.
fn any_formula() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(&["x", "y", "z", "x", "y", "w", "0", "1", "2", "3", "0.5", "10"][..]);
    let shapes = "(A + B); (A - B); (A - B + C); (A * B); (A / B); (A * B / C); (3 * A); (A / 4); (-A); (A ^ 2); \
                  (A < B); (A >= B); (A == B); (A and B); (A or B); (not A); min(A, B); max(A, B, C); min(3, A); \
                  max(A, -1); clamp(A, B, C); clamp(A, -2, 5); if(A, B, C); abs(A); floor(A); ceil(A); round(A); \
                  sqrt(A); (A * B * C * A / B * C)";
    leaf.prop_map(String::from).prop_recursive(4, 32, 3, move |inner| {
        let shape = prop::sample::select(shapes.split("; ").collect::<Vec<_>>());
        (shape, [inner.clone(), inner.clone(), inner])
            .prop_map(|(shape, [a, b, c])| shape.replace('A', &a).replace('B', &b).replace('C', &c))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_compiled_form_agrees_with_a_plain_walk(text in any_formula(), inputs in [-4..=4, -4..=4, -40..=40]) {
        let inputs = inputs.map(|quarters| f64::from(quarters) / 4.0);
        let expected = bind(&text).value(&inputs);
        match eval(&text, inputs) {
            Some(value) => prop_assert!(expected.is_finite() && (value - expected).abs() <= 1e-9 * expected.abs().max(1.0)),
            None => prop_assert!(!expected.is_finite()),
        }
    }

    /// The expected values are worked out in whole hundredths.
    #[test]
    fn rounding_and_comparing_agree_with_whole_number_arithmetic(
        (steps, rate, offset) in (-400..400i64, 1..300i64, -99_999..99_999i64),
    ) {
        let inputs = [(steps * 500 + offset) as f64 / 100.0, rate as f64 / 100.0, offset as f64 / 100.0];
        let exact = steps * 5 * rate;
        for (text, expected) in [
            ("floor((x - z) * y)".to_owned(), exact.div_euclid(100)),
            ("ceil((x - z) * y)".to_owned(), -(-exact).div_euclid(100)),
            ("round((x - z) * y)".to_owned(), exact.signum() * ((exact.abs() + 50) / 100)),
            (format!("(x - z) * y == {exact}e-2"), 1),
            (format!("(x - z) * y - {exact}e-2 < 0"), 0),
        ] {
            prop_assert_eq!(eval(&text, inputs), Some(expected as f64), "{}", text);
            prop_assert_eq!(bind(&text).value(&inputs), expected as f64, "{}", text);
        }
    }

    #[test]
    fn any_text_parses_or_is_refused_at_a_place_in_it(text in "([-+*/^(),.<=!xe19 é−\\x00]|min|not){0,12}") {
        if let Err(error) = Parsed::new(&text) {
            prop_assert!(text.get(error.span).is_some() && !error.message.is_empty());
        }
    }
}
