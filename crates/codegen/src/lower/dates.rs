//! A date column's milliseconds and calendar fields as vector code.

use cranelift_codegen::ir::types::{I32, I64};
use rowsplit_frontend::builtins::DatePart;
use rowsplit_frontend::ir::Arithmetic::{Add, And, Multiply, ShiftRight, Subtract};
use rowsplit_frontend::ir::FieldId;

use super::Lowering;
use super::bounds::within;
use super::lanes::{convert, raw, subtract};
use crate::Meaning;
use crate::plan::{LaneOp, Lanes};

/// From 1 March 1900, a Thursday, to 28 February 2100, every fourth year is a leap year.
const FIRST_DAY: i64 = -25_508;
const LAST_DAY: i64 = 47_540;
const FOUR_YEARS: i32 = 1461;

/// With these, a day of a year that starts in March gives the month from 3 to 14 in its high half,
/// and the day of that month in its low half.
const DAY_STEP: i32 = 2141;
const MARCH_FIRST: i64 = 197_913;

/// The first of January is this many days after the first of March.
const NEW_YEAR: i64 = 306;

impl Lowering<'_, '_> {
    /// `getTime()` of a date or a timestamp column.
    pub(super) fn millis(&self, field: FieldId) -> Option<Lanes> {
        let whole = self.whole(field)?;
        let formula = whole.to_millis(&self.unit.environment.zone).filter(|it| it.divide == 1)?;
        let scaled = convert(raw(field, whole)?, I64).with_constant(Multiply, formula.multiply);
        Some(scaled.with_constant(Subtract, formula.subtract))
    }

    /// A part of a column of days, which are assumed from here on to lie in those two centuries.
    pub(super) fn date_part(&mut self, part: DatePart, field: FieldId) -> Option<Lanes> {
        let whole = self.whole(field).filter(|it| it.meaning == Meaning::Date { per_day: 1 })?;
        let days = raw(field, whole).filter(|_| !self.unit.environment.zone.skips_a_day())?;
        self.assumed.as_mut()?.push(within(days.clone(), FIRST_DAY.into(), LAST_DAY.into()));

        let quarters =
            days.clone().with_constant(Multiply, 4).with_constant(Add, 3 - 4 * FIRST_DAY);
        let day_of_year = quarters.clone().remainder(FOUR_YEARS).with_constant(ShiftRight, 2);
        let is_next_year =
            day_of_year.clone().with_constant(Add, 512 - NEW_YEAR).with_constant(ShiftRight, 9);
        let packed =
            day_of_year.with_constant(Multiply, DAY_STEP.into()).with_constant(Add, MARCH_FIRST);
        Some(match part {
            DatePart::Year => {
                let operands = vec![quarters.quotient(FOUR_YEARS), is_next_year];
                Lanes { ty: I32, op: LaneOp::Arithmetic(Add), operands }
            }
            DatePart::Month => subtract(
                packed.with_constant(ShiftRight, 16).with_constant(Subtract, 1),
                is_next_year.with_constant(Multiply, 12),
            ),
            DatePart::DayOfMonth => {
                packed.with_constant(And, 0xFFFF).quotient(DAY_STEP).with_constant(Add, 1)
            }
            DatePart::DayOfWeek => days.with_constant(Add, 4 - FIRST_DAY).remainder(7),
        })
    }
}
