//! The interpreter's state, and its dispatch over statements.

use miette::Diagnostic;
use rustc_hash::FxHashSet;

use super::memo::Memo;
use super::origins::{Origin, Origins};
use super::recording::Recording;
use super::{Event, Input, Observer, Settings, State};
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::syntax::ast::{Action, Program, Query, Statement};
use crate::syntax::{Source, Span};

/// Everything around a run.
pub struct Context<'a> {
    /// The text that the program was parsed from.
    pub source: &'a Source,
    pub settings: &'a Settings,
    pub monitor: &'a Monitor,
    pub input: &'a mut dyn Input,
    pub observer: &'a mut dyn Observer,
}

/// Runs `program`. After an error, `state` is good only for its statistics.
pub fn run<'a>(program: &Program, state: &'a mut State, context: Context<'a>) -> Result<(), Error> {
    let Context { source, settings, monitor, input, observer } = context;
    state.slots.resize(program.slots.max(state.slots.len()), 0);
    let mut interpreter = Interpreter {
        is_observed: observer.wants_events(),
        state,
        source,
        settings,
        monitor,
        input,
        observer,
        recording: None,
        memo: Memo::default(),
        origins: Origins::default(),
        warned: FxHashSet::default(),
        stack: Vec::new(),
    };
    interpreter.statements(&program.body.statements)?;
    interpreter.finish_input()?;
    let has_grid = interpreter.state.board.is_some() || interpreter.observer.has_starting_grid();
    if has_grid && !program.holds.output() && !settings.omits_final_grid {
        interpreter.print(&Query::Grid(None), Span::default())?;
    }
    Ok(())
}

pub(super) struct Interpreter<'a> {
    pub state: &'a mut State,
    pub source: &'a Source,
    pub settings: &'a Settings,
    pub monitor: &'a Monitor,
    pub input: &'a mut dyn Input,
    pub observer: &'a mut dyn Observer,
    /// Whether the observer still wants events.
    pub is_observed: bool,
    /// While there is one, moves go to it and leave the grid alone.
    pub recording: Option<Recording>,
    pub memo: Memo,
    pub origins: Origins,
    /// The `read`s that have had their one warning.
    pub warned: FxHashSet<Span>,
    /// Scratch space for expressions.
    pub stack: Vec<i64>,
}

impl Interpreter<'_> {
    pub fn statements(&mut self, mut statements: &[Statement]) -> Result<(), Error> {
        while let Some(statement) = statements.first() {
            self.monitor.check().map_err(Error::new)?;
            let folded = self.fold_run(statements)?;
            if folded == 0 {
                self.statement(statement)?;
            }
            statements = &statements[folded.max(1)..];
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), Error> {
        let span = statement.span;
        match &statement.action {
            Action::Move(movement) => self.movement(movement, span),
            Action::Grid(grid) => self.new_grid(grid, span),
            Action::Fill(fill) => self.fill(fill, span),
            Action::Let(binding) => self.bind(binding.slot, &binding.value),
            Action::Group(body) => self.statements(&body.statements),
            Action::Repeat(repeat) => self.repeat(repeat, span),
            Action::For(each) => self.for_loop(each, span),
            Action::If(choice) => self.choose(choice),
            Action::Call(call) => self.call(call, span),
            Action::Search(search) => self.search(search, span),
            Action::Read(read) => self.read(read, span),
            Action::ReadGrid(read) => self.read_grid(read, span),
            Action::ReadMoves(read) => self.read_moves(read, span),
            Action::Require(condition) => self.require(condition, span),
            Action::Print(query) => self.print(query, span),
            Action::Assert(assertion) => self.assert(assertion, span),
            Action::Save(file) => self.save(file, span),
        }
    }

    /// An error at `span`.
    #[cold]
    pub fn fail(&self, cause: impl Diagnostic + Send + Sync + 'static, span: Span) -> Error {
        self.explain(Error::new(cause), span, "")
    }

    /// An error at `span`. If the input is behind it, that comes first, with the `read` named.
    #[cold]
    pub fn fail_for(
        &mut self,
        cause: impl Diagnostic + Send + Sync + 'static,
        span: Span,
        origin: Option<Origin>,
    ) -> Error {
        let Some(Origin { read, mark }) = origin else { return self.fail(cause, span) };
        let error = self.input.blame(mark, "").into_iter().fold(Error::new(cause), Error::at);
        let error = if read == span { error } else { self.explain(error, span, "used here") };
        self.explain(error, read, "read here")
    }

    /// Adds a place in the script to `error`.
    #[cold]
    pub fn explain(&self, error: Error, span: Span, label: &str) -> Error {
        error.at(self.source.excerpt(span, label))
    }

    /// Tells the observer of `event`, if it still wants to know.
    pub fn announce(&mut self, event: Event<'_>, span: Span) -> Result<(), Error> {
        if let Some(board) = self.state.board.as_mut().filter(|_| self.is_observed) {
            self.observer.observe(event, span, board)?;
            self.is_observed = self.observer.wants_events();
        }
        Ok(())
    }
}
