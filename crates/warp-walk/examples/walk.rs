//! Walks a table that is built in code, under both readings of "back".

use warp_walk::{Back, Table};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let table = Table::from_rows(&[[2, 1, 1, 1], [1, 3, 1, -1], [1, 1, -1, 1]])?;
    for back in [Back::Pop, Back::Bounce] {
        for step in table.walk(back) {
            println!("{back}: square {}", step?.to);
        }
    }
    Ok(())
}
