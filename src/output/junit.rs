//! Verdicts as JUnit XML, which CI servers show as tests.

use std::io;

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use crate::wording::printable;

pub struct Suite {
    pub name: String,
    pub cases: Vec<Case>,
}

pub struct Case {
    pub class: String,
    pub name: String,
    pub status: Status,
    pub message: String,
    /// Lines that follow the message of a failure.
    pub details: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    Skipped,
}

type Xml = Writer<Vec<u8>>;

pub fn encode(suites: &[Suite]) -> Vec<u8> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write_suites(&mut xml, suites).expect("writing to memory cannot fail");
    [xml.into_inner(), b"\n".into()].concat()
}

fn write_suites(xml: &mut Xml, suites: &[Suite]) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let cases: Vec<&Case> = suites.iter().flat_map(|suite| &suite.cases).collect();
    write_group(xml, "testsuites", env!("CARGO_PKG_NAME"), &cases, |xml| {
        suites.iter().try_for_each(|suite| {
            let cases: Vec<&Case> = suite.cases.iter().collect();
            write_group(xml, "testsuite", &suite.name, &cases, |xml| {
                cases.iter().try_for_each(|case| write_case(xml, case))
            })
        })
    })
}

fn write_group(
    xml: &mut Xml,
    element: &str,
    name: &str,
    cases: &[&Case],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let count = |status| cases.iter().filter(|case| case.status == status).count();
    let mut group = xml.create_element(element).with_attribute(("name", legal(name).as_str()));
    let counts = [("tests", cases.len()), ("failures", count(Status::Failed)), ("errors", 0)];
    // The common schemas count skipped cases only for a suite.
    let skipped = (element == "testsuite").then(|| ("skipped", count(Status::Skipped)));
    for (attribute, count) in counts.into_iter().chain(skipped) {
        group = group.with_attribute((attribute, count.to_string().as_str()));
    }
    group.write_inner_content(content).map(drop)
}

fn write_case(xml: &mut Xml, case: &Case) -> io::Result<()> {
    let (class, name, message) = (legal(&case.class), legal(&case.name), legal(&case.message));
    let element = xml.create_element("testcase").with_attributes([("classname", &*class), ("name", &*name)]);
    let content = |xml: &mut Xml| {
        match case.status {
            Status::Passed => xml.create_element("system-out").write_text_content(BytesText::new(&message)),
            Status::Skipped => {
                xml.create_element("skipped").with_attribute(("message", &*message)).write_empty()
            }
            Status::Failed => {
                let lines: Vec<String> =
                    [&case.message].into_iter().chain(&case.details).map(|line| legal(line)).collect();
                let failure = xml.create_element("failure").with_attribute(("message", &*message));
                failure.write_text_content(BytesText::new(&lines.join("\n")))
            }
        }
        .map(drop)
    };
    element.write_inner_content(content).map(drop)
}

/// Without the characters that XML cannot hold even when escaped.
fn legal(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_are_counted_and_their_text_stays_text() {
        let case = |status| Case {
            class: "c".into(),
            name: "<a&\"\u{1}".into(),
            status,
            message: "1 < 2".into(),
            details: vec!["</failure>".into()],
        };
        let cases = [Status::Passed, Status::Failed, Status::Failed, Status::Skipped].map(case).into();
        let xml = String::from_utf8(encode(&[Suite { name: "s".into(), cases }])).unwrap();
        for part in [
            r#"<testsuite name="s" tests="4" failures="2" errors="0" skipped="1">"#,
            r#"<testcase classname="c" name="&lt;a&amp;&quot;\u{1}">"#,
            "<failure message=\"1 &lt; 2\">1 &lt; 2\n&lt;/failure&gt;</failure>",
        ] {
            assert!(xml.contains(part), "{part} is not in {xml}");
        }
    }
}
