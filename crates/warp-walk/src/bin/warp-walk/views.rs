//! The three ways to print a walk. Each returns the error that ended the walk, if one did.

use std::io::{self, Write};

use warp_walk::{Back, Entry, NoHistory, Step, Table};

/// A trace shows only this many of the latest visits, so that its size is linear in the moves.
const VISITS_SHOWN: usize = 100;

pub(crate) fn squares(
    table: &Table,
    back: Back,
    out: &mut impl Write,
) -> io::Result<Option<NoHistory>> {
    for step in table.walk(back) {
        match step {
            Ok(step) => writeln!(out, "{}", step.to)?,
            Err(error) => return Ok(Some(error)),
        }
    }
    Ok(None)
}

pub(crate) fn trace(
    table: &Table,
    back: Back,
    out: &mut impl Write,
) -> io::Result<Option<NoHistory>> {
    let width = column_width(table);
    writeln!(out, "{:>width$}  {:>width$}  {:>width$}  history", "move", "entry", "square")?;
    let mut walk = table.walk(back);
    while let Some(step) = walk.next() {
        let Step { number, entry, to, .. } = match step {
            Ok(step) => step,
            Err(error) => return Ok(Some(error)),
        };
        let hidden = walk.history().len().saturating_sub(VISITS_SHOWN);
        write!(
            out,
            "{number:>width$}  {entry:>width$}  {to:>width$} {}",
            if hidden > 0 { " ..." } else { "" }
        )?;
        walk.history()[hidden..].iter().try_for_each(|square| write!(out, " {square}"))?;
        writeln!(out)?;
    }
    Ok(None)
}

pub(crate) fn compare(table: &Table, out: &mut impl Write) -> io::Result<Option<NoHistory>> {
    let width = column_width(table);
    writeln!(out, "{:>width$}  {:>width$}  {:>width$}", "move", Back::Pop, Back::Bounce)?;
    let mut walks = [Back::Pop, Back::Bounce].map(|back| table.walk(back));
    let (mut parting, mut stuck) = (None, None);
    for number in 1.. {
        let steps = walks.each_mut().map(Iterator::next);
        if steps.iter().all(Option::is_none) {
            break;
        }
        stuck = stuck.or(steps.iter().find_map(|step| step.and_then(Result::err)));
        let [pop, bounce] = steps.map(|step| {
            step.and_then(Result::ok).map_or("-".to_owned(), |step| step.to.to_string())
        });
        let parts = parting.is_none() && pop != bounce;
        writeln!(
            out,
            "{number:>width$}  {pop:>width$}  {bounce:>width$}{}",
            if parts { "  <-" } else { "" }
        )?;
        if parts && let Some(Ok(Step { from, entry: Entry::Back, to, .. })) = steps[1] {
            let pop = if pop == "-" {
                "has nowhere to go".to_owned()
            } else {
                format!("goes further back, to {pop}")
            };
            parting = Some(format!(
                "The readings part at move {number}, a back from square {from}: pop {pop}; bounce returns to {to}, the square just left."
            ));
        }
    }
    writeln!(out, "{}", parting.as_deref().unwrap_or("The readings agree on every move."))?;
    Ok(stuck)
}

fn column_width(table: &Table) -> usize {
    table.moves().max(table.squares() as usize).to_string().len().max("square".len())
}
