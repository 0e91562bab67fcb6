//! Builds `read` and `read grid`.

use super::expression::{arguments, range};
use super::resolver::Resolver;
use crate::ir::{Cells, GridRef, Range, Read, ReadGrid, Variable};
use crate::syntax::{Nodes, Rule};

pub fn read(resolver: &mut Resolver<'_>, parts: Nodes<'_>) -> Read {
    let mut fields: Vec<(Variable, Option<Range>)> = Vec::new();
    for field in parts {
        let mut parts = field.parts();
        let (name, range) = (parts.required(), parts.next().map(|node| range(resolver, &node)));
        fields.push((resolver.variable(&name, fields.iter().map(|(earlier, _)| *earlier)), range));
    }
    Read { fields }
}

/// It reads into the current grid, until it is given a name.
pub fn read_grid(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> ReadGrid {
    let [rows, cols] = arguments(resolver, &mut parts);
    let cells = match parts.optional(Rule::characters) {
        Some(characters) => Cells::Characters(characters.parts().next().map(|set| set.unquoted())),
        None => Cells::Integers(parts.next().map(|node| range(resolver, &node))),
    };
    ReadGrid { into: GridRef::Current, rows, cols, cells }
}
