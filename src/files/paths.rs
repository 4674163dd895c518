//! Where a path leads, whether or not the file exists yet.

use std::{
    fs, io, iter,
    path::{self, Component, Path, PathBuf},
};

/// The limit that Linux sets.
const MOST_LINKS: usize = 40;

/// The absolute path, with every symbolic link followed.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let target = link_chain(&path::absolute(path)?).last().unwrap_or_default();
    match (target.canonicalize(), target.parent(), target.components().next_back()) {
        (Err(error), Some(parent), Some(last)) if error.kind() == io::ErrorKind::NotFound => {
            let mut resolved = resolve(parent)?;
            if last == Component::ParentDir {
                resolved.pop();
            } else {
                resolved.push(last);
            }
            Ok(resolved)
        }
        (resolved, ..) => resolved,
    }
}

/// `path`, then each link's target in turn.
pub(super) fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), target).take(MOST_LINKS)
}

/// The way from `folder` to `path`, with `/` on every system. Both must be resolved.
pub fn relative(folder: &Path, path: &Path) -> String {
    let shared = folder.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| "..".into());
    let down = path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_file_that_does_not_exist_yet_resolves_through_links_and_missing_folders() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        fs::create_dir(root.join("real")).unwrap();
        symlink("real", root.join("alias")).unwrap();
        symlink("alias/new/a.xml", root.join("dangling")).unwrap();
        symlink("circle", root.join("circle")).unwrap();
        for name in ["dangling", "alias/new/a.xml", "real/other/../new/./a.xml"] {
            assert_eq!(resolve(&root.join(name)).unwrap(), root.join("real/new/a.xml"), "{name}");
        }
        assert!(resolve(&root.join("circle")).is_err());
    }

    #[test]
    fn a_relative_path_climbs_to_the_shared_folder() {
        assert_eq!(relative(Path::new("/a/ci"), Path::new("/a/easy/rules.toml")), "../easy/rules.toml");
        assert_eq!(relative(Path::new("/a"), Path::new("/a/rules.toml")), "rules.toml");
    }
}
