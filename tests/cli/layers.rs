//! Modules depend one way, and generic code names nothing of any model.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::*;

/// A module may use only those on later lines. `*` is any one name, and `self` is the parent's own file.
type Layers = &'static [&'static [&'static str]];

/// Each table orders the modules inside one parent, and must place them all. Code for tests may use anything.
const TABLES: &[(&str, Layers)] = &[
    (
        "crate",
        &[
            &["self"],
            &["cli", "bench"],
            &["serve"],
            &["jobs"],
            &["models"],
            &["report", "studies"],
            &["output"],
            &["batch"],
            &["models::*"],
            &["mechanics"],
            &["model"],
            &["bots"],
            &["scenario"],
            &["table", "files"],
            &["formula", "stats", "interrupt"],
            &["error", "named"],
            &["wording", "sort"],
        ],
    ),
    ("crate::mechanics", &[&["self"], &["*"]]),
    (
        "crate::models::candlebre",
        &[
            &["workload"],
            &["self"],
            &["pages", "contenders"],
            &["measure"],
            &["start"],
            &["players"],
            &["turn"],
            &["actions"],
            &["context"],
            &["prelude"],
            &["view"],
            &["state"],
            &["orders"],
            &["rules"],
            &["types"],
        ],
    ),
    (
        "crate::studies",
        &[
            &["self"],
            &["explain"],
            &[
                "compare",
                "history",
                "check",
                "sweep",
                "sensitivity",
                "tune",
                "exploit",
                "until",
                "league",
                "watch",
            ],
            &["train", "adapt"],
            &["training"],
            &["notes"],
            &["study", "vary"],
            &["lab", "recorded"],
            &["difference"],
            &["changes", "doubt", "families", "grouped_mean", "metrics", "overlay"],
        ],
    ),
];

/// Words of one model's rules that generic code has no use for.
const GAME_WORDS: [&str; 3] = ["honor", "persona", "personas"];

type ModulePath = Vec<String>;

/// A module that is compiled into the program, and the paths that it names.
struct Module {
    path: ModulePath,
    file: PathBuf,
    uses: Vec<ModulePath>,
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn modules() -> Vec<Module> {
    let (mut found, mut waiting) = (Vec::new(), vec![vec!["crate".to_owned()]]);
    while let Some(path) = waiting.pop() {
        let folder = path[1..].iter().fold(source_folder(), |folder, name| folder.join(name));
        let files = [folder.join("lib.rs"), folder.join("mod.rs"), folder.with_extension("rs")];
        let file =
            files.into_iter().find(|file| file.is_file()).unwrap_or_else(|| panic!("no file for {path:?}"));
        let mut module = Module { path, file, uses: Vec::new() };
        let tokens = fs::read_to_string(&module.file).unwrap().parse().unwrap();
        module.scan(tokens, &mut waiting);
        found.push(module);
    }
    found
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

impl Module {
    fn scan(&mut self, tokens: TokenStream, children: &mut Vec<ModulePath>) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = match (first, after) {
                (TokenTree::Group(attribute), _) if is_for_tests(attribute) => after_item(after),
                (TokenTree::Group(group), _) => {
                    self.scan(group.stream(), children);
                    after
                }
                (_, [name, end, ..]) if is(Some(first), "mod") && is(Some(end), ";") => {
                    children.push([&self.path[..], &[name.to_string()]].concat());
                    after
                }
                _ if (is(Some(first), "crate") || is(Some(first), "super")) && is(after.first(), ":") => {
                    read_path(rest, self.path.clone(), &mut self.uses)
                }
                _ => after,
            };
        }
    }
}

fn is_for_tests(attribute: &proc_macro2::Group) -> bool {
    let text = attribute.stream().to_string().replace(' ', "");
    attribute.delimiter() == Delimiter::Bracket && (text == "cfg(test)" || text.starts_with("cfg(all(test,"))
}

fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let is_end = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        other => is(Some(other), ";"),
    };
    &tokens[tokens.iter().position(is_end).map_or(tokens.len(), |end| end + 1)..]
}

/// Reads one path, or a tree of them as `use` has it, and returns what follows.
fn read_path<'a>(
    mut tokens: &'a [TokenTree],
    mut path: ModulePath,
    found: &mut Vec<ModulePath>,
) -> &'a [TokenTree] {
    loop {
        match tokens.first() {
            Some(TokenTree::Group(group)) => {
                let inner: Vec<TokenTree> = group.stream().into_iter().collect();
                for branch in inner.split(|token| is(Some(token), ",")).filter(|branch| !branch.is_empty()) {
                    read_path(branch, path.clone(), found);
                }
                return &tokens[1..];
            }
            Some(TokenTree::Ident(name)) if name == "crate" => path.truncate(1),
            Some(TokenTree::Ident(name)) if name == "super" => drop(path.pop()),
            Some(TokenTree::Ident(name)) if name != "self" => path.push(name.to_string()),
            _ => {}
        }
        if !(is(tokens.get(1), ":") && is(tokens.get(2), ":")) {
            found.push(path);
            return tokens.get(1..).unwrap_or_default();
        }
        tokens = &tokens[3..];
    }
}

/// The line of a module inside a table's parent, and the name of the unit that it belongs to there.
fn place(layers: Layers, inner: &[String]) -> Option<(usize, String)> {
    let fits = |pattern: &str| {
        let parts: Vec<&str> = pattern.split("::").filter(|&part| part != "self").collect();
        let is_prefix = parts.len() <= inner.len()
            && parts.iter().zip(inner).all(|(part, name)| *part == "*" || part == name);
        (is_prefix && parts.is_empty() == inner.is_empty()).then_some(parts.len())
    };
    let lines = layers
        .iter()
        .enumerate()
        .flat_map(|(line, units)| units.iter().filter_map(move |unit| Some((fits(unit)?, line))));
    lines.max().map(|(depth, line)| (line, inner[..depth].join("::")))
}

fn breaches(modules: &[Module], tables: &[(&str, Layers)]) -> BTreeSet<String> {
    // What a path names lies in the deepest module that it begins with.
    let home = |path: &ModulePath| {
        let homes = modules.iter().map(|module| &module.path).filter(|module| path.starts_with(module));
        homes.max_by_key(|module| module.len()).unwrap()
    };
    let mut found = BTreeSet::new();
    for &(parent, layers) in tables {
        let parent: ModulePath = parent.split("::").map(String::from).collect();
        assert!(modules.iter().any(|module| module.path == parent), "there is no module {parent:?}");
        for module in modules.iter().filter(|module| module.path.starts_with(&parent)) {
            let name = module.path.join("::");
            let Some((line, unit)) = place(layers, &module.path[parent.len()..]) else {
                found.insert(format!("{name} is in no layer"));
                continue;
            };
            for target in module.uses.iter().map(home).filter(|target| target.starts_with(&parent)) {
                if place(layers, &target[parent.len()..])
                    .is_some_and(|(other, its)| its != unit && other <= line)
                {
                    found.insert(format!("{name} uses {}", target.join("::")));
                }
            }
        }
    }
    found
}

#[test]
fn every_module_uses_only_the_layers_below_it() {
    let found = breaches(&modules(), TABLES);
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn uses_upward_and_sideways_are_found_however_they_are_written() {
    let module = |path: &str, source: &str| {
        let mut module = Module {
            path: path.split("::").map(String::from).collect(),
            file: PathBuf::new(),
            uses: Vec::new(),
        };
        module.scan(source.parse().unwrap(), &mut Vec::new());
        module
    };
    let modules = [
        module("crate", ""),
        module("crate::high", "use crate::low::inner::Thing;"),
        module("crate::low", "fn f() { crate::high::g::<u8>(); }"),
        module("crate::low::inner", "use super::{Own, super::{beside::Other}};"),
        module("crate::beside", "#[cfg(test)] mod tests { use crate::high::g; } // crate::high"),
        module("crate::stray", ""),
    ];
    let found = breaches(&modules, &[("crate", &[&["self"], &["high"], &["low", "beside"]])]);
    let expected = [
        "crate::low uses crate::high",
        "crate::low::inner uses crate::beside",
        "crate::stray is in no layer",
    ];
    assert_eq!(found, expected.map(String::from).into());
}

/// The members of a family of keys, over all models.
fn members_of(family: &str, models: &[String]) -> BTreeSet<String> {
    let sandbox = Sandbox::new();
    let keys = models.iter().flat_map(|model| {
        sandbox.write("mine.toml", format!("model = '{model}'"));
        parse_csv(&sandbox.ok(&words("rules mine.toml --format csv")))
    });
    keys.filter_map(|row| Some(row["key"].strip_prefix(family)?.split('.').next()?.to_owned())).collect()
}

/// Only the examples of `--help`, which are text files, speak of a game.
#[test]
fn generic_code_names_no_model_faction_persona_or_honor() {
    let folders_in = |name: &str| -> Vec<String> {
        let folder = source_folder().join(name);
        names_in(&folder).into_iter().filter(|inner| folder.join(inner).is_dir()).collect()
    };
    let (models, mechanics) = (folders_in("models"), folders_in("mechanics"));
    let (factions, personas) = (members_of("factions.", &models), members_of("personas.", &models));
    assert!(factions.contains("fury") && personas.contains("saint"));

    let is_generic =
        |module: &Module| !matches!(module.path.get(1).map(String::as_str), Some("models" | "bench"));
    let assets = ["report/assets", "serve/assets"].map(|folder| source_folder().join(folder));
    let assets = assets.iter().flat_map(|folder| names_in(folder).into_iter().map(|name| folder.join(name)));
    let assets = assets.filter(|file| file.is_file());
    let mut found = BTreeSet::new();
    for file in modules().into_iter().filter(is_generic).map(|module| module.file).chain(assets) {
        let text = fs::read_to_string(&file).unwrap().to_lowercase().replace("candle'bre", "candlebre");
        let text = text.split("\nmod tests {").next().unwrap();
        let is_mechanic = file.starts_with(source_folder().join("mechanics"));
        let is_forbidden = |word: &String| {
            let is_model = models.contains(word) && !(is_mechanic && mechanics.contains(word));
            is_model || factions.contains(word) || GAME_WORDS.contains(&word.as_str())
        };
        let words = text.split(|c: char| !c.is_alphabetic()).map(String::from).filter(is_forbidden);
        // Some personas are ordinary words, such as `random`, so they count only when quoted.
        let is_quoted =
            |name: &&String| ['"', '`'].iter().any(|quote| text.contains(&format!("{quote}{name}{quote}")));
        found.extend(
            words
                .chain(personas.iter().filter(is_quoted).cloned())
                .map(|word| format!("{word} in {}", file.display())),
        );
    }
    assert!(found.is_empty(), "{found:#?}");
}
