//! The order in which files were taken.

use std::collections::HashSet;
use std::path::Path;

use super::Take;

/// A camera's counter has four digits, and starts again after 9999. A jump of over half of that is one back.
const HALF_A_COUNTER: u32 = 5000;
/// A shorter name was given by a person, and is not random.
const LEAST_RANDOM_NAME: usize = 8;

/// A name without its ending. An iPhone calls the edited copy of `IMG_1234` `IMG_E1234`.
pub(super) fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match stem.strip_prefix("IMG_E") {
        Some(number) if number.starts_with(|c: char| c.is_ascii_digit()) => format!("IMG_{number}"),
        _ => stem.into_owned(),
    }
}

/// The name of a file with its folder, as it is sorted. A GoPro writes the number of a chapter before that of
/// its video, as in `GX020417`.
fn sorted_name(path: &Path) -> String {
    let mut stem = stem(path);
    let digits = ["GX", "GH"].into_iter().find_map(|lead| stem.strip_prefix(lead));
    if digits.is_some_and(|digits| digits.len() == 6 && digits.parse::<u32>().is_ok()) {
        stem = format!("{}{}-{}", &stem[..2], &stem[4..], &stem[2..4]);
    }
    path.with_file_name(stem).to_string_lossy().into_owned()
}

/// The lead and the four digits of a name such as `IMG_0042`.
fn counter(path: &Path) -> Option<(String, u32)> {
    let stem = stem(path);
    let (lead, digits) = stem.split_at(stem.find(|c: char| c.is_ascii_digit())?);
    let is_a_camera_s = lead.len() == 4 && digits.len() == 4;
    Some((lead.to_owned(), digits.parse().ok().filter(|_| is_a_camera_s)?))
}

/// Where a sorted counter has started again, if it has.
fn wrap(takes: &[Take]) -> Option<usize> {
    let counters: Vec<_> = takes.iter().map(|take| counter(&take.path)).collect::<Option<_>>()?;
    let is_jump = |pair: &[(String, u32)]| {
        pair[0].0 == pair[1].0 && pair[1].1.saturating_sub(pair[0].1) > HALF_A_COUNTER
    };
    Some(counters.windows(2).position(is_jump)? + 1)
}

/// Whether the names are a jumble: they differ in more than their digits, and no number runs through them.
fn are_random(takes: &[Take]) -> bool {
    let stems: Vec<_> = takes.iter().map(|take| stem(&take.path)).collect();
    let shapes: HashSet<_> =
        stems.iter().map(|stem| stem.replace(|c: char| c.is_ascii_digit(), "")).collect();
    let first_number = |stem: &String| {
        let digits = stem.split(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty())?;
        digits.parse::<u64>().ok()
    };
    let numbers: Option<Vec<_>> = stems.iter().map(first_number).collect();
    let are_counted = numbers.is_some_and(|mut numbers| {
        numbers.sort_unstable();
        numbers.windows(2).all(|pair| pair[1] - pair[0] < 10)
    });
    let are_long = stems.iter().all(|stem| stem.len() >= LEAST_RANDOM_NAME);
    are_long && shapes.len() > 2.max(takes.len() / 2) && !are_counted
}

/// Sorts files by the times that they hold, and else by their names. If neither tells, it goes by when they
/// were saved, and returns false.
pub(super) fn sort(takes: &mut Vec<Take>) -> bool {
    takes.sort_by(|a, b| natord::compare_ignore_case(&sorted_name(&a.path), &sorted_name(&b.path)));
    if let Some(first) = wrap(takes) {
        takes.rotate_left(first);
    }
    let is_known = takes.iter().all(|take| take.taken.is_some()) || !are_random(takes);
    if !is_known {
        takes.sort_by_key(|take| take.saved);
    }
    // A file with no time stays behind the one that it follows.
    let mut latest = None;
    let mut timed = Vec::new();
    for take in takes.drain(..) {
        latest = take.taken.or(latest);
        timed.push((latest, take));
    }
    timed.sort_by_key(|(time, _)| *time);
    takes.extend(timed.into_iter().map(|(_, take)| take));
    is_known
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kind;

    fn takes(names: &[&str]) -> Vec<Take> {
        names
            .iter()
            .map(|name| Take::new(&std::path::PathBuf::from(name), 0, Kind::Photograph))
            .collect()
    }

    #[test]
    fn names_are_sorted_as_cameras_and_apps_give_them() {
        let orders: [&[&str]; 7] = [
            &["IMG_9.jpg", "img_10.JPG", "IMG_11.webp"],
            &["IMG_9998.JPG", "IMG_9999.JPG", "IMG_0001.JPG", "IMG_0002.JPG"],
            &["IMG_0007.JPG", "IMG_E0008.JPG", "IMG_0009.JPG"],
            &[
                "at 10.15.00.jpeg",
                "at 10.15.00 (1).jpeg",
                "at 10.15.00 (2).jpeg",
                "at 10.15.01.jpeg",
            ],
            &["GX010417.MP4", "GX020417.MP4", "GX010418.MP4"],
            &["1 the start.png", "2 after e4.png", "3 and then c5.png", "4 a knight.png"],
            &["100APPLE/IMG_0998.JPG", "100APPLE/IMG_0999.JPG", "101APPLE/IMG_1001.JPG"],
        ];
        for names in orders {
            let mut sorted = takes(names);
            sorted.reverse();
            assert!(sort(&mut sorted), "{names:?}");
            assert_eq!(sorted, takes(names));
        }
    }

    #[test]
    fn random_names_give_an_order_only_with_times() {
        let mut expected = takes(&["f3a91c0e.jpg", "07be44d1.jpg", "c81d2fab.jpg", "5e6f90aa.jpg"]);
        assert!(!sort(&mut expected.clone()));
        for (minute, take) in (0..).zip(&mut expected) {
            take.taken = Some(jiff::civil::datetime(2026, 3, 14, 19, minute, 0, 0));
        }
        let mut sorted = expected.clone();
        sorted.swap(0, 2);
        assert!(sort(&mut sorted));
        assert_eq!(sorted, expected);
    }
}
