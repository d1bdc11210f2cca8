//! What the files on the command line are.

use std::path::PathBuf;

use move_recorder::footage::{Footage, is_companion};

#[derive(Debug)]
pub(crate) enum Source {
    Footage(Footage),
    Log(PathBuf),
}

/// Videos and photographs that are named one after another are one sitting. So is a folder.
pub(crate) fn sources(paths: &[PathBuf]) -> Vec<Source> {
    let found: Vec<_> = paths.iter().map(|path| Footage::at(path)).collect();
    let has_footage = found.iter().any(Option::is_some);
    let mut sources = Vec::new();
    for (path, footage) in paths.iter().zip(found) {
        match (footage, sources.last_mut()) {
            (Some(folder @ Footage::Folder(_)), _) => sources.push(Source::Footage(folder)),
            (Some(_), Some(Source::Footage(Footage::Files(files)))) => files.push(path.clone()),
            (Some(_), _) => sources.push(Source::Footage(Footage::Files(vec![path.clone()]))),
            // `folder/*` names whatever the phone has left there.
            (None, _) if has_footage && is_companion(path) => {}
            (None, _) => sources.push(Source::Log(path.clone())),
        }
    }
    sources
}
