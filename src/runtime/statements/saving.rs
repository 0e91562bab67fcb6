//! `save`.

use super::printing::print_as;
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::ir::File;
use crate::runtime::executor::Executor;
use crate::runtime::run::Run;

/// Extensions of files that a viewer would take for pictures.
const PICTURES: [&str; 11] =
    ["bmp", "gif", "htm", "html", "jpeg", "jpg", "pdf", "png", "svg", "tiff", "webp"];

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("`save` wrote the grid as text, which is no picture")]
#[diagnostic(
    code(gridspin::file::not_a_picture),
    severity(Warning),
    help("`--svg FILE` draws a run's grids, and `--html FILE` animates them")
)]
struct NotAPicture;

pub fn save(executor: &mut Executor<'_>, run: &mut Run<'_>, file: &File, span: Span) -> Result<(), Error> {
    if run.settings.skips_saves {
        return Ok(());
    }
    let (path, monitor, host) = (run.settings.folder.join(&file.path), run.monitor, run.host);
    let grid = executor.settled_grid(run, span)?;
    // As a file it would be out of order with the prints, and replace what they are redirected to.
    if file.path == "/dev/stdout" {
        return print_as(run, grid, file.format, span);
    }
    host.save(grid, &path, file.format, monitor).map_err(|error| run.explain(error, span, ""))?;
    if path
        .extension()
        .is_some_and(|ending| PICTURES.iter().any(|picture| ending.eq_ignore_ascii_case(picture)))
    {
        let warning = run.fail(NotAPicture, span);
        run.observer.warn(warning);
    }
    Ok(())
}
