//! `--camera`: recording games from live pictures.

use cli_support::{Console, Diagnostic};
use move_recorder::footage::{self, Camera, Footage, Viewer};

use crate::arguments::Arguments;
use crate::footage::{report_error, report_trouble};
use crate::interruption::Interruption;
use crate::live::Live;
use crate::recording::Settings;
use crate::results::Results;

pub(crate) fn list(console: &mut Console) -> anyhow::Result<()> {
    use std::io::Write;
    let webcams = footage::webcams()?;
    anyhow::ensure!(!webcams.is_empty(), "no camera is plugged into this computer");
    for (number, name) in webcams {
        writeln!(console.out, "{number}  {}", cli_support::printable(&name))?;
    }
    Ok(())
}

pub(crate) fn run(
    camera: &Camera,
    arguments: &Arguments,
    settings: &Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let name = camera.place();
    let interruption = Interruption::watch()?;
    let mut viewer = match Viewer::open(Footage::Camera(camera.clone()), settings.corners) {
        Ok(viewer) => viewer,
        Err(error) => return Ok(report_error(&name, &error, results)?),
    };
    let mut live = Live::new(name.clone(), arguments, settings, results)?;
    let mut trouble = None;
    let mut is_lost = false;
    while let Some(picture) = viewer.next() {
        match picture {
            Ok(news) => {
                for seen in news {
                    results.take_picture(&viewer, &seen);
                    live.session.see(seen);
                }
            }
            // Ctrl-C reaches ffmpeg too.
            Err(_) if interruption.has_come() => {}
            Err(error) => {
                report_error(&name, &error, results)?;
                is_lost = true;
                // A camera that has never answered is more likely mistyped than late.
                if !error.is_warning() {
                    break;
                }
            }
        }
        if viewer.is_connected() && std::mem::take(&mut is_lost) {
            results.report(&Diagnostic::note(format_args!("{name}: the camera is back")))?;
        }
        let lasting = viewer.observer().lasting_trouble();
        if std::mem::replace(&mut trouble, lasting) != lasting
            && let Some(trouble) = trouble
        {
            results.report(&Diagnostic::warning(format_args!("{name}: so far, {trouble}")))?;
        }
        if interruption.has_come() {
            break;
        }
        live.publish(Vec::new(), |_| None, results)?;
    }
    report_trouble(&name, &viewer, results)?;
    live.session.close();
    live.publish(Vec::new(), |_| None, results)?;
    live.finish(results)
}
