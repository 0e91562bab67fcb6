//! `gridspin gen`.

use std::num::NonZeroUsize;
use std::{fs, io};

use miette::Diagnostic;
use thiserror::Error;

use super::arguments::{Generate, SizeName};
use super::console::Console;
use super::error::Failure;
use super::problems;
use super::watch::{Stakes, Watch, catch_interrupts};
use crate::base::diagnostic::{Error, counted, printable};
use crate::formats::write_file;
use crate::problem::{Generator, Recipe, Schedule, Size};

const USUAL_COUNT: usize = 20;

#[derive(Debug, Error, Diagnostic)]
#[error("cannot make the folder `{path}`: {cause}")]
#[diagnostic(code(gridspin::file::unwritable))]
struct NoFolder {
    path: String,
    cause: io::Error,
}

pub fn command(options: &Generate, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, Stakes::Process);
    let _watch = Watch::start(console, None, Stakes::Process);
    let (script, monitor) = (problems::parse(&options.problem, console)?, console.monitor().clone());
    let generator = Generator::new(script.solver(&monitor))?;
    let size = options.size.map(|name| match name {
        SizeName::Tiny => Size::TINY,
        SizeName::Small => Size::SMALL,
        SizeName::Max => Size::Max,
    });
    let Some(folder) = &options.out else {
        let case = generator.generate(Recipe::new(options.seed, size.unwrap_or(Size::SMALL)))?;
        return Ok(console.say(&String::from_utf8_lossy(&case.input))?);
    };

    let shown = printable(&folder.to_string_lossy()).into_owned();
    fs::create_dir_all(folder).map_err(|cause| Error::new(NoFolder { path: shown.clone(), cause }))?;
    let cases = options.count.map_or(USUAL_COUNT, NonZeroUsize::get);
    for (recipe, number) in (Schedule { seed: options.seed, cases }).recipes().zip(1_usize..) {
        monitor.headline(format!("test {number} of {cases}"));
        let case = generator.generate(size.map_or(recipe, |size| Recipe::new(recipe.seed, size)))?;
        write_file(&folder.join(format!("{number}.in")), &case.input, &monitor)?;
        write_file(&folder.join(format!("{number}.out")), &case.answer, &monitor)?;
    }
    console.note(format!("wrote {} to {shown}", counted(cases, "test")));
    let older = (cases + 1..).take_while(|number| folder.join(format!("{number}.in")).exists()).count();
    if older > 0 {
        console.note(format!("{shown} also holds {} from before", counted(older, "test")));
    }
    Ok(())
}
