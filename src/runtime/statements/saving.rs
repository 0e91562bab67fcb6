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
    if host.is_output(&path) {
        let outcome = print_as(run, grid, file.format, span);
        return run.printed(outcome, span);
    }
    // The path may still lead to where the results go, as `/dev/stderr` does after `2>&1`.
    run.observer.flush();
    let outcome = host.save(grid, &path, file.format, monitor);
    run.printed(outcome, span).map_err(|error| run.explain(error, span, ""))?;
    if path
        .extension()
        .is_some_and(|ending| PICTURES.iter().any(|picture| ending.eq_ignore_ascii_case(picture)))
    {
        let warning = run.fail(NotAPicture, span);
        run.observer.warn(warning);
    }
    Ok(())
}
