//! `--review`: the page for this run, and what it may be written over.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use move_recorder::review::Page;

use crate::arguments::Arguments;

/// A page whose choices add up to this run's command line with more fixes.
pub(crate) fn page(arguments: &Arguments) -> Page {
    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = vec!["move-recorder".to_owned()];
    words.extend(given.by_ref().take_while(|word| word != "--").filter(|word| word != "--follow"));
    // Fixes are added at the end, where `--` would make them names of files.
    words.extend(
        given.map(
            |file| if file.starts_with('-') && file != "-" { format!("./{file}") } else { file },
        ),
    );
    if !arguments.is_repairing() {
        words.push("--repair".to_owned());
    }
    let mut command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    if arguments.files.iter().any(|file| file.as_os_str() == "-") {
        command = format!("cat YOUR-LOG | {command}");
    }
    Page::new(&command, arguments.is_repairing())
}

/// Whether nothing but an earlier page would be lost.
pub(crate) fn may_replace(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = |head: &mut Vec<u8>| File::open(path)?.take(4096).read_to_end(head);
    !path.is_file() || read(&mut head).is_ok_and(|length| length == 0 || Page::begins(&head))
}
