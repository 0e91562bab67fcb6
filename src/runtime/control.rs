//! `for`, `if` and calls, which add where they were to any error from inside them.

use super::error::RunError;
use super::interpreter::Interpreter;
use crate::base::diagnostic::{Error, abridged};
use crate::syntax::Span;
use crate::syntax::ast::{Call, For, If, Repeat, Variable};

/// The most passes that a loop may run one by one.
const MAX_PASSES: u128 = 1_000_000_000;

impl Interpreter<'_> {
    pub fn for_loop(&mut self, each: &For, span: Span) -> Result<(), Error> {
        let numbers = self.progression(&each.range, span)?;
        let passes = self.allow_passes(numbers.count(), span)?;
        self.origins.derive(each.variable.slot, &each.range.last);
        for pass in 0..passes {
            self.before_pass(pass, passes)?;
            self.for_pass(each, numbers.at(pass), span)?;
        }
        Ok(())
    }

    pub fn for_pass(&mut self, each: &For, number: i64, span: Span) -> Result<(), Error> {
        self.state.slots[each.variable.slot.index()] = number;
        self.pass(&each.body, span)
            .map_err(|error| self.explain(error, span, &format!("with {}", self.values_of(&[each.variable]))))
    }

    /// Runs pass number `pass`, from 0, of `passes`.
    pub fn repeat_pass(&mut self, repeat: &Repeat, pass: u64, passes: u64, span: Span) -> Result<(), Error> {
        self.pass(&repeat.body, span)
            .map_err(|error| self.explain(error, span, &format!("in pass {} of {passes}", pass + 1)))
    }

    /// Refuses a loop that would take too long to run pass by pass.
    pub fn allow_passes(&self, passes: u128, span: Span) -> Result<u64, Error> {
        self.input.allow_passes(passes).map_err(|error| self.explain(error, span, ""))?;
        if passes > MAX_PASSES {
            Err(self.fail(RunError::TooManyPasses { passes }, span))
        } else {
            Ok(passes as u64)
        }
    }

    #[inline]
    pub fn before_pass(&self, pass: u64, passes: u64) -> Result<(), Error> {
        self.monitor.report(|| format!("pass {} of {passes}", pass + 1));
        self.monitor.check().map_err(Error::new)
    }

    pub fn choose(&mut self, choice: &If) -> Result<(), Error> {
        for (condition, body) in &choice.arms {
            if self.value(condition)? != 0 {
                self.statements(&body.statements)?;
                self.state.last_if_held = true;
                return Ok(());
            }
        }
        self.state.last_if_held = false;
        Ok(())
    }

    pub fn call(&mut self, call: &Call, span: Span) -> Result<(), Error> {
        let parameters = &call.definition.parameters;
        // No argument can use a parameter, since nothing recurses, so binding in turn is safe.
        for (parameter, argument) in parameters.iter().zip(&call.arguments) {
            self.bind(parameter.slot, argument)?;
        }
        self.statements(&call.definition.body.statements).map_err(|error| {
            let with = if parameters.is_empty() { "" } else { " with " };
            self.explain(error, span, &format!("called here{with}{}", self.values_of(parameters)))
        })
    }

    /// "a = 1, b = 2".
    fn values_of(&self, variables: &[Variable]) -> String {
        let value = |variable: &Variable| {
            format!(
                "{} = {}",
                abridged(self.source.slice(variable.span)),
                self.state.slots[variable.slot.index()]
            )
        };
        variables.iter().take(8).map(value).collect::<Vec<_>>().join(", ")
    }
}
