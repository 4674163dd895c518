//! Small parts of sentences.

use std::path::{MAIN_SEPARATOR, Path};

use indicatif::HumanCount;

/// "1 game" or "2,000 games".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// The word that agrees with a count of subjects.
pub fn agree<'a>(count: usize, one: &'a str, several: &'a str) -> &'a str {
    if count == 1 { one } else { several }
}

/// "a", "a and b" or "a, b, c and 4 more".
pub fn listed(items: &[impl AsRef<str>], most: usize) -> String {
    let mut items: Vec<String> = items.iter().map(|item| item.as_ref().to_owned()).collect();
    if items.len() > most + 1 {
        let more = items.split_off(most).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn texts<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).into()
}

/// Text as a sentence begins with it.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A name in snake case, as prose.
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// The first `most` characters, with a mark if there were more.
pub fn clipped(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// The shortest text that reads back as the same number, in TOML and in a formula.
pub fn number_text(number: f64) -> String {
    let plain = number == 0.0 || (1e-6..1e15).contains(&number.abs());
    if plain { number.to_string() } else { format!("{number:e}") }
}

/// `text` on one line, with control characters spelt out so that they cannot steer a terminal or a log.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A user's text, fit to stand in a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 120;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// One word of a command that is pasted into PowerShell, cmd or sh.
///
/// Only double quotes mean the same to all three. A word that they would not keep whole gets single quotes, for sh.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.:=/+".contains(c);
    // PowerShell splits `-a.b` at the point.
    let would_split = word.starts_with('-') && word.contains(['.', ':']);
    let recalls_history = word.split('!').skip(1).any(|rest| !rest.starts_with(['=', ' ']));
    let escapes = word.contains(r"\\") || word.ends_with('\\');
    if !word.is_empty() && word.chars().all(is_plain) && !would_split {
        word.into()
    } else if word.contains(['"', '$', '`', '“', '”', '„']) || recalls_history || escapes {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}

/// A path as a [`shell_word`], with the `/` that every system takes.
pub fn shell_path(path: &Path) -> String {
    let text = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    shell_word(&if text.starts_with('-') { format!("./{text}") } else { text })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_get_the_quotes_that_every_shell_takes() {
        let words =
            ["--vary", "a.b=0..1:0.5", "Rêve/1", "my runs", "win_rate.*", "a=1,2", "a != b", "it's", ""];
        let expected = r#"--vary a.b=0..1:0.5 Rêve/1 "my runs" "win_rate.*" "a=1,2" "a != b" "it's" """#;
        assert_eq!(words.map(shell_word).join(" "), expected);
        assert_eq!(shell_path(&Path::new("-my runs").join("a.toml")), r#""./-my runs/a.toml""#);
    }

    #[cfg(unix)]
    #[test]
    fn any_word_comes_through_sh_unchanged() {
        let pieces = ["", "a", " ", "'", "\"", "\\", "$a", "`", "*", "!", "~", "#", ";", "&", "(", "é"];
        let pairs = pieces.iter().flat_map(|a| pieces.iter().map(move |b| format!("{a}{b}")));
        let words: Vec<String> = pairs.flat_map(|pair| [format!("{pair}z"), pair]).collect();
        let line: Vec<String> = words.iter().map(|word| shell_word(word)).collect();
        let script = format!("printf '%s\\n' {}", line.join(" "));
        let said = std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout;
        assert_eq!(String::from_utf8(said).unwrap().lines().collect::<Vec<_>>(), words);
    }

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(printable("é\u{1b}[2J\n\u{9b}"), "é\\u{1b}[2J\\n\\u{9b}");
    }
}
