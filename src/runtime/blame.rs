//! Makes an error of a fault: gives it its place in the script and, if it has one, in the input.

use super::interpreter::Interpreter;
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::moves::MoveError;
use crate::vm::{Fault, FaultCause, Faultable, Flow, Machine, Origin, SideHistory, Sources};

impl<'a> Interpreter<'a> {
    /// Runs `work` for the statement at `span`, where a fault gets that place and not its task's.
    #[inline(always)]
    pub fn at<T>(&mut self, span: Span, mut work: impl FnMut(&mut Machine<'a>) -> Faultable<T>) -> Flow<T> {
        loop {
            match work(&mut self.machine) {
                Ok(result) => return Ok(result),
                Err(fault) => self.recover(*fault, span, Sources::default())?,
            }
        }
    }

    /// Removes the cause of `fault`, or makes an error of it. `sources` are behind it, unless it says otherwise.
    #[cold]
    pub fn recover(&mut self, fault: Fault, span: Span, sources: Sources) -> Flow {
        let origin = self.machine.origin_of(fault.sources.unwrap_or_else(|| vec![sources]));
        match fault.cause {
            FaultCause::NoGrid => self.need_grid(span).map(drop),
            FaultCause::Misfit(error) => Err(self.misfit(error, origin, span).into()),
            FaultCause::Failed(error) => Err(self.blame(error, span, origin).into()),
            FaultCause::Stopped(stop) => Err(stop.into()),
        }
    }

    /// `error` at `span`. If the input is behind it, that comes first, with the `read` named.
    #[cold]
    pub fn blame(&mut self, error: Error, span: Span, origin: Option<Origin>) -> Error {
        let environment = self.environment;
        let Some(Origin { read, mark }) = origin else { return environment.explain(error, span, "") };
        let error = self.input.answers.blame(mark, "").into_iter().fold(error, Error::at);
        let error = if read == span { error } else { environment.explain(error, span, "used here") };
        environment.explain(error, read, "read here")
    }

    /// [`Self::blame`] for something that is wrong for the grid's shape.
    #[cold]
    pub fn blame_shape(
        &mut self,
        cause: impl miette::Diagnostic + Send + Sync + 'static,
        span: Span,
    ) -> Error {
        self.blame(Error::new(cause), span, self.machine.state.current.origin)
    }

    /// The error for a move or a region at `span` that does not fit, whose numbers came from `origin`.
    #[cold]
    pub fn misfit(&mut self, error: MoveError, origin: Option<Origin>, span: Span) -> Error {
        let origin = origin.or(self.input.origin_of_code).or(self.machine.state.current.origin);
        let error = self.blame(Error::new(error), span, origin);
        match (self.machine.current_shape(), *self.machine.sides()) {
            (Some(shape), SideHistory { made_as, last_swap: Some(swap) }) if Some(shape) != made_as => {
                let mut words =
                    self.environment.source.slice(swap).split(|letter: char| !letter.is_alphanumeric());
                let command = words.next().unwrap_or_default();
                self.environment.explain(error, swap, &format!("the grid is {shape} since the `{command}`"))
            }
            _ => error,
        }
    }
}
