//! Reads a file that someone saved from an editor or a spreadsheet.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

use crate::error::plain_cause;

pub struct TextFile {
    /// Has U+FFFD in place of any bytes that are not text.
    pub text: String,
    is_damaged: bool,
}

impl TextFile {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. It stops at the limit, so an endless file is refused too.
    pub fn read(path: &Path, most_mib: u64) -> io::Result<Self> {
        let (most, mut bytes) = (most_mib << 20, Vec::new());
        let read = File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
        if read.map_err(|error| io::Error::new(error.kind(), plain_cause(&error, path)))? as u64 > most {
            let cause = format!("it is larger than the limit of {most_mib} MiB");
            return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
        }
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Self { text: text.into_owned(), is_damaged })
    }

    /// The text, unless any of it was lost.
    pub fn whole(self) -> io::Result<String> {
        if !self.is_damaged {
            return Ok(self.text);
        }
        let line = self.text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n');
        let cause =
            format!("line {} is not UTF-8 text; save it again with the encoding UTF-8", line.count() + 1);
        Err(io::Error::new(ErrorKind::InvalidData, cause))
    }
}
