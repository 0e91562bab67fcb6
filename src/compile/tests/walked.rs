//! The tree walker's values, and what it does with them, in the plainest way.

use crate::action::{Leave, Operator};

/// The derived order is the language's, for the numbers and lists that these tests sort.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Walked {
    Integer(i64),
    Text(String),
    List(Vec<Self>),
    Grid(Rows),
}

pub type Rows = Vec<Vec<Walked>>;

pub enum WalkEnd {
    /// With the last word of the error's code.
    Error(&'static str),
    Left(Leave),
    Returned(Option<Walked>),
}

pub type Walk<T = ()> = Result<T, WalkEnd>;

pub fn fail<T>(code: &'static str) -> Walk<T> {
    Err(WalkEnd::Error(code))
}

impl Walked {
    pub fn integer(&self) -> Walk<i64> {
        if let Self::Integer(number) = self { Ok(*number) } else { fail("not_a_number") }
    }

    pub fn items(&mut self) -> Walk<&mut Vec<Self>> {
        if let Self::List(items) = self { Ok(items) } else { fail("wrong_kind") }
    }

    pub fn into_items(mut self) -> Walk<Vec<Self>> {
        self.items().map(std::mem::take)
    }

    pub fn rows(&mut self) -> &mut Rows {
        if let Self::Grid(rows) = self { rows } else { unreachable!("{self:?}") }
    }

    /// The cell or the item that `numbers` name.
    pub fn at(&mut self, numbers: &[Self]) -> Walk<&mut Self> {
        if let [Self::List(place)] = numbers {
            return self.at(place);
        }
        let index =
            |number: &Self| Ok(usize::try_from(number.integer()?.saturating_sub(1)).unwrap_or(usize::MAX));
        let cell = match (self, &numbers.iter().map(index).collect::<Walk<Vec<usize>>>()?[..]) {
            (Self::List(items), &[index]) => {
                return items.get_mut(index).map_or_else(|| fail("no_such_item"), Ok);
            }
            (Self::Grid(rows), &[row, col])
                if row == usize::MAX || (row < rows.len() && col == usize::MAX) =>
            {
                return fail("counts_from_one");
            }
            (Self::Grid(rows), &[row, col]) => rows.get_mut(row).and_then(|row| row.get_mut(col)),
            (Self::Grid(rows), &[index]) => rows.iter_mut().flatten().nth(index),
            _ => return fail("wrong_kind"),
        };
        cell.map_or_else(|| fail("outside"), Ok)
    }

    pub fn spelled(&self) -> String {
        match self {
            Self::Integer(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::List(items) => {
                let is_flat = items.iter().all(|item| matches!(item, Self::Integer(_) | Self::Text(_)));
                items.iter().map(Self::spelled).collect::<Vec<_>>().join(if is_flat { " " } else { "\n" })
            }
            Self::Grid(rows) => {
                let line = |row: &Vec<Self>| row.iter().map(Self::spelled).collect::<Vec<_>>().join(" ");
                rows.iter().map(line).collect::<Vec<_>>().join("\n")
            }
        }
    }

    /// No text in these tests has a space in it, or is a number of several digits.
    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(one), Self::List(other)) => {
                one.len() == other.len() && one.iter().zip(other).all(|(one, other)| one.equals(other))
            }
            (Self::List(_), _) | (_, Self::List(_)) => false,
            _ => self.spelled() == other.spelled(),
        }
    }
}

pub fn operate(operator: Operator, left: &Walked, right: &Walked) -> Walk<Walked> {
    if operator.is_equality() {
        return Ok(Walked::Integer((left.equals(right) == (operator == Operator::Equal)).into()));
    }
    if let (Walked::List(left), Walked::List(right)) = (left, right) {
        let order = Walked::Integer(left.cmp(right) as i64);
        return if operator == Operator::Plus {
            Ok(Walked::List([&left[..], right].concat()))
        } else {
            operate(operator, &order, &Walked::Integer(0))
        };
    }
    let (left, right) = (i128::from(left.integer()?), i128::from(right.integer()?));
    let floor = || (left - ((left % right + right) % right)) / right;
    narrow(match operator {
        Operator::Divide | Operator::Modulo if right == 0 => return fail("division_by_zero"),
        Operator::Power if right < 0 => return fail("negative_exponent"),
        Operator::Power if left.abs() <= 1 => left.pow((right.min(2 + right % 2)) as u32),
        Operator::Power => u32::try_from(right).ok().and_then(|it| left.checked_pow(it)).unwrap_or(i128::MAX),
        Operator::Divide => floor(),
        Operator::Modulo => left - floor() * right,
        Operator::Times => left * right,
        Operator::Plus => left + right,
        Operator::Minus => left - right,
        Operator::Less => (left < right).into(),
        Operator::AtMost => (left <= right).into(),
        Operator::Greater => (left > right).into(),
        _ => (left >= right).into(),
    })
}

pub fn narrow(number: i128) -> Walk<Walked> {
    number.try_into().map_or_else(|_| fail("overflow"), |number| Ok(Walked::Integer(number)))
}

/// Rows and columns count from 0 here.
pub type Spot = (usize, usize);

pub fn places(spots: impl IntoIterator<Item = Spot>) -> Walked {
    let place = |(row, col): Spot| {
        Walked::List(vec![Walked::Integer(row as i64 + 1), Walked::Integer(col as i64 + 1)])
    };
    Walked::List(spots.into_iter().map(place).collect())
}

pub fn spots(rows: &Rows) -> Vec<Spot> {
    (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |col| (row, col))).collect()
}

/// It grows for as long as some cell that `belongs` lies beside it.
pub fn lump(rows: &Rows, start: Spot, belongs: impl Fn(&Walked) -> bool) -> Vec<Spot> {
    let mut lump = Vec::new();
    for _ in spots(rows) {
        let touches =
            |(row, col): Spot| lump.iter().any(|&(r, c): &Spot| r.abs_diff(row) + c.abs_diff(col) <= 1);
        lump = spots(rows)
            .into_iter()
            .filter(|&at| belongs(&rows[at.0][at.1]) && (at == start || touches(at)))
            .collect();
    }
    lump
}
