//! Opens the grid and the input that a run is given.

use std::fs::File;
use std::io::{self, IsTerminal, Read};

use super::guard::FileRole;
use super::options::InputOptions;
use super::terminal::console::Console;
use super::terminal::stdin::{STANDARD_INPUT, StandardInput, is_standard_input};
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::text::read_capped;
use crate::formats::{self, Loaded, MAX_FILE_BYTES, unreadable};
use crate::grid::Grid;
use crate::runtime::TextInput;

/// The grid that `-g` names.
pub fn starting_grid(
    inputs: &InputOptions,
    stdin: &mut StandardInput,
    console: &mut Console,
) -> Result<Option<Grid>, Error> {
    let Some(path) = &inputs.grid else { return Ok(None) };
    let loaded = if is_standard_input(path) {
        stdin.claim(FileRole::Grid)?;
        formats::read(
            STANDARD_INPUT,
            whole_grid(StandardInput::open(console), console.monitor())?,
            inputs.read_options(),
            console.monitor(),
        )?
    } else {
        console.guard().note_read(path, FileRole::Grid);
        formats::load(path, inputs.read_options(), console.monitor())?
    };
    loaded.notes.iter().for_each(|note| console.report(note));
    Ok(Some(loaded.grid))
}

/// The grid that is piped in, if one is.
pub fn piped_grid(
    inputs: &InputOptions,
    stdin: &mut StandardInput,
    monitor: &Monitor,
) -> Result<Option<Loaded>, Error> {
    if io::stdin().is_terminal() {
        return Ok(None);
    }
    stdin.claim(FileRole::Grid)?;
    let bytes = whole_grid(io::stdin(), monitor)?;
    if bytes.is_empty() {
        return Ok(None);
    }
    formats::read(STANDARD_INPUT, bytes, inputs.read_options(), monitor).map(Some)
}

fn whole_grid(stdin: impl Read, monitor: &Monitor) -> Result<Vec<u8>, Error> {
    let bytes = read_capped(stdin, 0, MAX_FILE_BYTES, monitor);
    monitor.check().map_err(Error::new)?;
    bytes.map_err(|cause| unreadable(STANDARD_INPUT.as_ref(), cause))
}

/// The input for a script that `reads`, or does not.
pub fn input(
    inputs: &InputOptions,
    reads: bool,
    stdin: &mut StandardInput,
    console: &Console,
) -> Result<TextInput<'static>, Error> {
    let input = match inputs.input.as_deref().filter(|path| !is_standard_input(path)) {
        Some(path) => {
            console.guard().note_read(path, FileRole::Input);
            TextInput::new(
                &path.to_string_lossy(),
                File::open(path).map_err(|cause| unreadable(path, cause))?,
            )
        }
        None if !reads => TextInput::new(STANDARD_INPUT, io::empty()),
        None => {
            stdin.claim(FileRole::Input)?;
            let open = if io::stdin().is_terminal() { TextInput::open_ended } else { TextInput::new };
            open(STANDARD_INPUT, StandardInput::open(console))
        }
    };
    Ok(input.in_encoding(inputs.encoding))
}
