//! The operators that stand between two values.

/// A binary operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `||`
    Or,
    /// `&&`
    And,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<=`
    LessOrEqual,
    /// `>=`
    GreaterOrEqual,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`
    Remainder,
}

impl Operator {
    /// Every operator, each before any that its symbol starts with.
    pub const ALL: [Operator; 13] = {
        use Operator::*;
        [
            Or,
            And,
            Equal,
            NotEqual,
            LessOrEqual,
            GreaterOrEqual,
            Less,
            Greater,
            Add,
            Subtract,
            Multiply,
            Divide,
            Remainder,
        ]
    };

    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Or => "||",
            Operator::And => "&&",
            Operator::Equal => "==",
            Operator::NotEqual => "!=",
            Operator::LessOrEqual => "<=",
            Operator::GreaterOrEqual => ">=",
            Operator::Less => "<",
            Operator::Greater => ">",
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => "%",
        }
    }

    /// How tightly it binds, from 1 for `||`.
    pub fn precedence(self) -> u8 {
        match self {
            Operator::Or => 1,
            Operator::And => 2,
            Operator::Equal
            | Operator::NotEqual
            | Operator::LessOrEqual
            | Operator::GreaterOrEqual
            | Operator::Less
            | Operator::Greater => 3,
            Operator::Add | Operator::Subtract => 4,
            Operator::Multiply | Operator::Divide | Operator::Remainder => 5,
        }
    }

    /// Whether it compares two values.
    pub fn is_comparison(self) -> bool {
        self.precedence() == 3
    }

    /// Whether it gives a bool from two bools.
    pub fn is_logical(self) -> bool {
        self.precedence() < 3
    }

    /// Whether it applies to a `Duration` and a whole number.
    pub fn may_scale(self) -> bool {
        self == Operator::Multiply || self == Operator::Divide
    }

    /// Whether it gives a number from two numbers.
    pub fn is_arithmetic(self) -> bool {
        self.precedence() > 3
    }
}

/// An operator on the bits of integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BitOperator {
    /// `|`
    Or,
    /// `^`
    Xor,
    /// `&`
    And,
    /// `<<`
    ShiftLeft,
    /// `>>`
    ShiftRight,
}

impl BitOperator {
    /// Every one.
    pub const ALL: [BitOperator; 5] = [
        BitOperator::Or,
        BitOperator::Xor,
        BitOperator::And,
        BitOperator::ShiftLeft,
        BitOperator::ShiftRight,
    ];

    /// Whether its right side is a number of places, of any integer type.
    pub fn is_shift(self) -> bool {
        self == BitOperator::ShiftLeft || self == BitOperator::ShiftRight
    }
}

/// An operator of either kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Infix {
    /// Logic, a comparison or arithmetic.
    Plain(Operator),
    /// An operator on bits.
    Bits(BitOperator),
}

impl Infix {
    /// The precedence of `||`.
    pub const WEAKEST: u8 = 1;
    /// The precedence of a comparison.
    pub const COMPARISON: u8 = 3;
    /// The precedence of `as`, which is above that of every operator.
    pub const CAST: u8 = 10;

    /// Every operator.
    pub fn all() -> impl Iterator<Item = Infix> {
        Operator::ALL.map(Infix::Plain).into_iter().chain(BitOperator::ALL.map(Infix::Bits))
    }

    /// The longest operator that a text starts with.
    pub fn starting(text: &[u8]) -> Option<Infix> {
        Some(match text {
            [b'|', b'|', ..] => Infix::Plain(Operator::Or),
            [b'&', b'&', ..] => Infix::Plain(Operator::And),
            [b'=', b'=', ..] => Infix::Plain(Operator::Equal),
            [b'!', b'=', ..] => Infix::Plain(Operator::NotEqual),
            [b'<', b'=', ..] => Infix::Plain(Operator::LessOrEqual),
            [b'>', b'=', ..] => Infix::Plain(Operator::GreaterOrEqual),
            [b'<', b'<', ..] => Infix::Bits(BitOperator::ShiftLeft),
            [b'>', b'>', ..] => Infix::Bits(BitOperator::ShiftRight),
            [b'<', ..] => Infix::Plain(Operator::Less),
            [b'>', ..] => Infix::Plain(Operator::Greater),
            [b'+', ..] => Infix::Plain(Operator::Add),
            [b'-', ..] => Infix::Plain(Operator::Subtract),
            [b'*', ..] => Infix::Plain(Operator::Multiply),
            [b'/', ..] => Infix::Plain(Operator::Divide),
            [b'%', ..] => Infix::Plain(Operator::Remainder),
            [b'|', ..] => Infix::Bits(BitOperator::Or),
            [b'^', ..] => Infix::Bits(BitOperator::Xor),
            [b'&', ..] => Infix::Bits(BitOperator::And),
            _ => return None,
        })
    }

    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Infix::Plain(operator) => operator.symbol(),
            Infix::Bits(BitOperator::Or) => "|",
            Infix::Bits(BitOperator::Xor) => "^",
            Infix::Bits(BitOperator::And) => "&",
            Infix::Bits(BitOperator::ShiftLeft) => "<<",
            Infix::Bits(BitOperator::ShiftRight) => ">>",
        }
    }

    /// How tightly it binds. The operators on bits lie between comparisons and arithmetic.
    pub fn precedence(self) -> u8 {
        match self {
            Infix::Plain(operator) if operator.is_arithmetic() => operator.precedence() + 4,
            Infix::Plain(operator) => operator.precedence(),
            Infix::Bits(BitOperator::Or) => 4,
            Infix::Bits(BitOperator::Xor) => 5,
            Infix::Bits(BitOperator::And) => 6,
            Infix::Bits(BitOperator::ShiftLeft | BitOperator::ShiftRight) => 7,
        }
    }

    /// Whether it compares two values.
    pub fn is_comparison(self) -> bool {
        self.precedence() == Infix::COMPARISON
    }

    /// The Rust trait that gives it to a type.
    pub fn rust_trait(self) -> Option<&'static str> {
        Some(match self {
            Infix::Plain(Operator::Or | Operator::And) => return None,
            Infix::Plain(Operator::Equal | Operator::NotEqual) => "PartialEq",
            Infix::Plain(
                Operator::Less | Operator::LessOrEqual | Operator::Greater | Operator::GreaterOrEqual,
            ) => "PartialOrd",
            Infix::Plain(Operator::Add) => "Add",
            Infix::Plain(Operator::Subtract) => "Sub",
            Infix::Plain(Operator::Multiply) => "Mul",
            Infix::Plain(Operator::Divide) => "Div",
            Infix::Plain(Operator::Remainder) => "Rem",
            Infix::Bits(BitOperator::Or) => "BitOr",
            Infix::Bits(BitOperator::Xor) => "BitXor",
            Infix::Bits(BitOperator::And) => "BitAnd",
            Infix::Bits(BitOperator::ShiftLeft) => "Shl",
            Infix::Bits(BitOperator::ShiftRight) => "Shr",
        })
    }
}

#[test]
fn each_operator_is_found_by_its_symbol() {
    for infix in Infix::all() {
        assert_eq!(Infix::starting(infix.symbol().as_bytes()), Some(infix));
    }
}
