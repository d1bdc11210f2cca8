//! A table that is read prints as text that reads to the same, and its walks stay on it.

use warp_walk::{Back, Encoding, PartialTable};

pub(crate) fn check(data: &[u8]) {
    let partial = PartialTable::new(data, Encoding::default());
    let Some(table) = &partial.table else { return assert!(partial.error.is_some()) };
    for step in table.walk(Back::Pop).chain(table.walk(Back::Bounce)) {
        match step {
            Ok(step) => assert!((1..=table.squares()).contains(&step.to)),
            Err(stuck) => assert!(partial.locate(stuck).is_some()),
        }
    }
    if partial.error.is_none() && table.moves() > 0 {
        assert_eq!(&table.to_string().parse::<warp_walk::Table>().unwrap(), table);
    }
}
