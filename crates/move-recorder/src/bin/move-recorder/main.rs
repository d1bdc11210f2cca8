//! The `move-recorder` command.

mod arguments;
mod batch;
mod boards;
mod broadcast;
mod camera;
mod commentary;
mod feed;
mod follow;
mod footage;
mod interruption;
mod live;
mod messages;
mod recording;
mod results;
mod review;
mod sources;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use cli_support::Console;
use results::Results;

fn main() -> ExitCode {
    cli_support::run(|arguments: &Arguments| &arguments.common, run)
}

fn run(arguments: Arguments, console: &mut Console) -> anyhow::Result<()> {
    if let Some(Command::Boards { ref file, mut shape, variant }) = arguments.command {
        let encoding = arguments.common.encoding();
        return atomic_sim::pgn_file::visit_games(
            file,
            encoding,
            variant.tag(),
            console,
            &mut shape,
        );
    }
    if arguments.list_cameras {
        return camera::list(console);
    }
    let settings = arguments
        .settings()
        .unwrap_or_else(|message| cli_support::usage_error::<Arguments>(message));
    let mut results = Results::new(&arguments, console)?;
    for fix in &arguments.fixes {
        if let Err(mistake) = &fix.correction {
            results.fail(&anyhow::anyhow!("the fix {} is left out: {mistake}", fix.text))?;
        }
    }
    if let Some(camera) = &arguments.camera {
        camera::run(camera, &arguments, &settings, &mut results)?;
    } else if arguments.follow {
        follow::run(&arguments, &settings, &mut results)?;
    } else if arguments.has_footage() {
        footage::run(&arguments, &settings, &mut results)?;
    } else {
        batch::run(&arguments, settings, &mut results)?;
    }
    results.finish()
}
