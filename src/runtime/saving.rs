//! `save`.

use super::interpreter::Interpreter;
use super::printing::{outlast_a_closed_pipe, print_as};
use crate::action::GridFile;
use crate::base::source::Span;
use crate::vm::{Exit, Flow};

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

impl Interpreter<'_> {
    pub fn save(&mut self, file: &GridFile, span: Span) -> Flow {
        let (environment, code) = (self.environment, self.machine.code);
        if environment.settings.skips_saves {
            return Ok(());
        }
        let (path, grid) = (environment.settings.folder.join(&file.path), self.settled_grid(span)?);
        if environment.host.is_output(&path) {
            let flow = print_as(&grid, file.format, self.output.observer, environment.monitor);
            return outlast_a_closed_pipe(flow, code, span);
        }
        // The path may still lead to where the results go, as `/dev/stderr` does after `2>&1`.
        self.output.observer.flush();
        let outcome = environment.host.save(&grid, &path, file.format, environment.monitor);
        outlast_a_closed_pipe(
            outcome.map_err(|error| Exit::Error(environment.explain(error, span, ""))),
            code,
            span,
        )?;
        if path
            .extension()
            .is_some_and(|ending| PICTURES.iter().any(|picture| ending.eq_ignore_ascii_case(picture)))
        {
            self.output.observer.warn(environment.fail(NotAPicture, span));
        }
        Ok(())
    }
}
