//! Modifiers that parse, but do not belong to their move.

use super::moves::direction_meant;
use super::spelling::Vocabulary;
use crate::base::diagnostic::abridged;
use crate::moves::{Direction, Kind, Request, Subject};
use crate::syntax::error::SyntaxError;
use crate::syntax::grammar::{Node, Rule};

/// What a modifier settles. A move settles each at most once.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aspect {
    Direction,
    Count,
    Area,
    Blocks,
}

fn aspect(modifier: &Node<'_>) -> Aspect {
    match modifier.rule() {
        Rule::clockwise | Rule::counterclockwise => Aspect::Direction,
        Rule::by | Rule::degrees => Aspect::Count,
        Rule::area => Aspect::Area,
        _ => Aspect::Blocks,
    }
}

/// Why `modifier` cannot join `request`, which already has the `earlier` ones.
pub fn misplaced_modifier<N>(
    request: &Request<N>,
    lacks_axis: bool,
    earlier: &[Node<'_>],
    modifier: &Node<'_>,
    names: &dyn Vocabulary,
) -> Option<SyntaxError> {
    let refuse = |problem: String, help: &str| Some(SyntaxError::Modifier { problem, help: help.to_owned() });
    let text = || abridged(modifier.text());
    let settles = aspect(modifier);
    if let Some(rival) = earlier.iter().find(|other| aspect(other) == settles) {
        let help = match settles {
            Aspect::Direction => "a move has one direction",
            Aspect::Count => "a move has one `by`, and a turn in degrees has none",
            Aspect::Area => "a move has one `in`",
            Aspect::Blocks => "a move has one `each` or one `blocks`",
        };
        return refuse(format!("`{}` cannot go with `{}`", text(), abridged(rival.text())), help);
    }
    match settles {
        Aspect::Direction if !request.kind.has_direction() => refuse(
            format!("`{}` does not apply to `{}`", text(), request.kind),
            "only a move that goes round, such as `turn`, has a direction",
        ),
        Aspect::Area | Aspect::Blocks if matches!(request.subject, Subject::Around { .. }) => refuse(
            "`rotate R C S` takes no scope".into(),
            "its square is already a region; for the rings of another one, write `rotate rings` with the scope",
        ),
        Aspect::Area | Aspect::Blocks if lacks_axis => refuse(
            "with a scope, `flip` needs its axis".into(),
            &format!("write `flip vertical {0}` (top and bottom swap) or `flip horizontal {0}`", text()),
        ),
        Aspect::Count => misplaced_count(request, modifier, names),
        _ => None,
    }
}

/// Whether `steps`, written out after the `by` of `kind`, is taken for a slip.
#[inline]
pub fn looks_like_degrees(kind: Kind, steps: i64) -> bool {
    matches!(kind, Kind::Turn | Kind::Star) && steps != 0 && steps % 45 == 0
}

/// `turn right`, and degrees where steps belong.
fn misplaced_count<N>(
    request: &Request<N>,
    modifier: &Node<'_>,
    names: &dyn Vocabulary,
) -> Option<SyntaxError> {
    let argument = modifier.parts().next()?;
    if modifier.rule() == Rule::degrees {
        let meant = direction_meant(argument.text()).filter(|_| names.role(argument.text()).is_none())?;
        let problem = format!("`turn` goes `cw` or `ccw`, not `{}`", argument.text());
        return Some(SyntaxError::MeantOtherwise { problem, help: format!("write `turn {meant}`") });
    }
    let degrees: i64 =
        argument.text().replace('_', "").parse().ok().filter(|_| argument.rule() == Rule::signed)?;
    let way = if request.direction == Direction::Counterclockwise { " ccw" } else { "" };
    let meant = match request.kind {
        kind if !looks_like_degrees(kind, degrees) => return None,
        Kind::Turn if degrees % 90 == 0 => format!("turn{way} {degrees}"),
        _ => format!("rotate star{way} by {}", degrees / 45),
    };
    let help = format!("for {degrees} degrees, write `{meant}`; for that many steps, write `by ({degrees})`");
    Some(SyntaxError::MeantOtherwise { problem: "`by` counts steps, not degrees".into(), help })
}
