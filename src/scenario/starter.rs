//! The file that `init` writes.

use super::{Scenario, file::FORMAT, listing::toml_key, value::toml_text};

const INTRODUCTION: &str = "\
## A scenario holds only its differences from the built-in rules, so this one changes nothing yet.
## Remove the `#` before a key and change its value, then try `candlesim validate` or `candlesim run` on this file.
## Lines that you leave alone can be deleted: `candlesim rules` lists them all again.
";

const PARAMS: &str = "
## Constants of your own, which any formula or number can use.
# params.generosity = 1.5
";

impl Scenario {
    /// A valid file in which every key stands commented out. Keys have their full names, so that any
    /// line can be brought to life without its heading. `rate` is a metric for the example of an expectation.
    pub fn starter(&self, rate: Option<&str>) -> String {
        let model = toml_text(self.model());
        let mut text =
            format!("{INTRODUCTION}\nformat = {FORMAT}\nmodel = {model}\ndescription = \"\"\n{PARAMS}");
        let (mut topic, mut last_comment) = ("", String::new());
        for key in self.keys() {
            let first_part = key.name.split('.').next().unwrap_or_default();
            if first_part != topic {
                text += &format!("\n## ---------- {first_part} ----------\n");
                topic = first_part;
            }
            let facts = key.facts();
            let comment = format!("\n## {} ({facts})\n", key.about);
            if comment != last_comment {
                text += &comment;
                last_comment = comment;
            }
            text += &format!("# {} = {}\n", toml_key(key.name), key.value.to_toml());
        }
        if let Some(rate) = rate {
            text += "\n## Where you want a metric to lie. A `*` in its name matches any text. Keep these below all keys.\n";
            text += &format!("# [[expect]]\n# metric = {}\n# min = 0.15\n# max = 0.25\n", toml_text(rate));
        }
        text
    }
}
