use std::{fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    // The built-in scenarios are embedded by a macro, which cannot tell cargo that a file was added.
    println!("cargo::rerun-if-changed=src");

    // Games of two builds may be joined only if both play alike, and the version does not move with every
    // change of source. The digest is FNV-1a, blind to the line endings of a checkout.
    let mut digest: u64 = 0xcbf2_9ce4_8422_2325;
    for path in sources("src".into())? {
        for byte in fs::read(path)?.into_iter().filter(|&byte| byte != b'\r') {
            digest = (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    println!("cargo::rustc-env=CANDLESIM_SOURCE={digest:016x}");
    Ok(())
}

/// The code, the catalogues and the trained players under `folder`, in order and without the tests.
fn sources(folder: PathBuf) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name.contains("tests") {
            continue;
        }
        if entry.path().is_dir() {
            found.extend(sources(entry.path())?);
        } else if [".rs", ".toml", ".json"].iter().any(|ending| name.ends_with(ending)) {
            found.push(entry.path());
        }
    }
    found.sort();
    Ok(found)
}
