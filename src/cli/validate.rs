//! `candlesim validate`: every check that `run` makes before its first game.

use super::{keys::KeyFlags, print, simulate::BotFlags, warn};
use crate::{
    error::{Error, Result},
    files::expand,
    model::refuse_futile_expectations,
    scenario::KeyView,
    wording::printable,
};

/// Check scenario files without playing a game
#[derive(clap::Args)]
#[command(after_help = examples!("validate"))]
pub struct Args {
    /// Files, or the names of built-in scenarios
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<String>,
    #[command(flatten)]
    keys: KeyFlags,
    #[command(flatten)]
    bots: BotFlags,
}

pub fn run(args: Args) -> Result<()> {
    let scenarios = expand_all(&args.scenarios)?;
    if let [only] = &scenarios[..] {
        return print(&args.verdict(only)?);
    }
    let mut invalid = Vec::new();
    for name in &scenarios {
        match args.verdict(name) {
            Ok(verdict) => print(&verdict)?,
            Err(error) => {
                warn(&format!("{}\n", error.report()));
                invalid.push(printable(name));
            }
        }
    }
    if invalid.is_empty() {
        return Ok(());
    }
    Err(Error::Input(format!("{} of {} not valid: {}", invalid.len(), scenarios.len(), invalid.join(", "))))
}

/// The shells of Windows leave a `*` to the program.
pub(super) fn expand_all(names: &[String]) -> Result<Vec<String>> {
    let matches = names.iter().map(|name| expand(name.as_ref())).collect::<Result<Vec<_>>>()?;
    Ok(matches.iter().flatten().map(|path| path.to_string_lossy().into_owned()).collect())
}

impl Args {
    fn verdict(&self, name: &str) -> Result<String> {
        let scenario = self.keys.load(name, &[])?;
        refuse_futile_expectations(&scenario, &*self.bots.compiler()?.measuring(&[]).compile(&scenario)?)?;
        let changes = match scenario.keys().filter(KeyView::is_changed).count() {
            1 => "1 key differs".into(),
            count => format!("{count} keys differ"),
        };
        Ok(format!("{}: ok ({changes} from the defaults)\n", printable(name)))
    }
}
