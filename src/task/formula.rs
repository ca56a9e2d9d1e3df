//! What must hold of some counters.

use std::fmt;

/// A condition over any sort of name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Formula<Name> {
    Test(Test<Name>),
    Not(Box<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test<Name> {
    AtLeast(Name, u64),
    All(Name),
    /// `all *`
    AllKeys,
}

impl<Name> Test<Name> {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::AtLeast(name, _) | Self::All(name) => Some(name),
            Self::AllKeys => None,
        }
    }
}

impl<Name> Formula<Name> {
    /// Whether it holds, given whether each test can have the value that is wanted of it.
    pub fn can_be(&self, wanted: bool, test: &impl Fn(&Test<Name>, bool) -> bool) -> bool {
        match (self, wanted) {
            (Self::Test(leaf), _) => test(leaf, wanted),
            (Self::Not(inner), _) => inner.can_be(!wanted, test),
            (Self::And(parts), true) | (Self::Or(parts), false) => {
                parts.iter().all(|part| part.can_be(wanted, test))
            }
            (Self::And(parts) | Self::Or(parts), _) => {
                parts.iter().any(|part| part.can_be(wanted, test))
            }
        }
    }

    /// Of a formula that fails: the innermost part that must hold for it to, and fails by itself.
    pub fn failing_part(&self, holds: &impl Fn(&Self) -> bool) -> &Self {
        let parts = if let Self::And(parts) = self { &parts[..] } else { &[] };
        parts.iter().find(|part| !holds(part)).map_or(self, |part| part.failing_part(holds))
    }

    /// Each test, and whether its being true is what helps.
    pub fn tests(&self) -> Vec<(&Test<Name>, bool)> {
        match self {
            Self::Test(test) => vec![(test, true)],
            Self::Not(inner) => inner.tests().into_iter().map(|test| (test.0, !test.1)).collect(),
            Self::And(parts) | Self::Or(parts) => parts.iter().flat_map(Self::tests).collect(),
        }
    }

    /// How many tests it has.
    pub fn size(&self) -> usize {
        match self {
            Self::Test(_) => 1,
            Self::Not(inner) => inner.size(),
            Self::And(parts) | Self::Or(parts) => parts.iter().map(Self::size).sum(),
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::Test(_) => 0,
            Self::Not(inner) => 1 + inner.depth(),
            Self::And(parts) | Self::Or(parts) => {
                1 + parts.iter().map(Self::depth).max().unwrap_or(0)
            }
        }
    }

    pub fn renamed<New>(&self, rename: &mut impl FnMut(&Name) -> New) -> Formula<New> {
        let mut each = |parts: &[Self]| parts.iter().map(|part| part.renamed(rename)).collect();
        match self {
            Self::And(parts) => Formula::And(each(parts)),
            Self::Or(parts) => Formula::Or(each(parts)),
            Self::Not(inner) => Formula::Not(inner.renamed(rename).into()),
            Self::Test(test) => Formula::Test(match test {
                Test::AtLeast(name, least) => Test::AtLeast(rename(name), *least),
                Test::All(name) => Test::All(rename(name)),
                Test::AllKeys => Test::AllKeys,
            }),
        }
    }
}

impl fmt::Display for Formula<String> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = |part: &Self| match (part, self) {
            (Self::And(_), Self::Or(_)) | (Self::Test(_) | Self::Not(_), _) => part.to_string(),
            _ => format!("({part})"),
        };
        let join = |parts: &[Self], word| parts.iter().map(operand).collect::<Vec<_>>().join(word);
        match self {
            Self::Test(Test::AtLeast(name, 1)) => f.write_str(name),
            Self::Test(Test::AtLeast(name, least)) => write!(f, "{name} >= {least}"),
            Self::Test(Test::All(name)) => write!(f, "all {name}"),
            Self::Test(Test::AllKeys) => f.write_str("all *"),
            Self::Not(inner) => write!(f, "not {}", operand(inner)),
            Self::And(parts) => f.write_str(&join(parts, " and ")),
            Self::Or(parts) => f.write_str(&join(parts, " or ")),
        }
    }
}
