//! `toString`.

use super::{Temporal, ZoneId};
use crate::time::push_number;
use crate::{Class, TextBuilder};

impl Temporal<'_> {
    pub fn write(self, out: &mut TextBuilder<'_>) {
        let class = self.wall.class;
        match class {
            Class::Duration => return self.wall.write_duration(out),
            Class::ZoneOffset => return ZoneId::Offset(self.wall.seconds).write(out),
            Class::LocalTime => return self.write_clock(out),
            _ => {}
        }
        let civil = self.civil();
        if class == Class::Year {
            return push_number(out, civil.year, 1);
        }
        out.push_str(if civil.year > 9999 && class != Class::YearMonth { "+" } else { "" });
        push_number(out, civil.year, 4);
        out.push_str("-");
        push_number(out, civil.month, 2);
        if class != Class::YearMonth {
            out.push_str("-");
            push_number(out, civil.day, 2);
        }
        if self.has_time() || class == Class::Instant {
            out.push_str("T");
            self.write_clock(out);
        }
        out.push_str(if class == Class::Instant { "Z" } else { "" });
        if let Some(place) = self.place {
            ZoneId::Offset(place.offset).write(out);
            if let ZoneId::Region(zone, _) = place.zone {
                write!(out, "[{}]", zone.id());
            }
        }
    }

    fn write_clock(self, out: &mut TextBuilder<'_>) {
        let [hour, minute, second, nano] = self.clock_fields();
        write!(out, "{hour:02}:{minute:02}");
        if second != 0 || nano != 0 || self.wall.class == Class::Instant {
            write!(out, ":{second:02}");
            push_fraction(out, self.wall.nanos, 3);
        }
    }
}

/// A point and the digits that matter, in groups of `group`. Nothing for zero.
pub(super) fn push_fraction(out: &mut TextBuilder<'_>, mut nanos: u32, group: u32) {
    if nanos != 0 {
        let (mut digits, step) = (9, 10_u32.pow(group));
        while nanos.is_multiple_of(step) {
            (nanos, digits) = (nanos / step, digits - group);
        }
        out.push_str(".");
        push_number(out, nanos.into(), digits as usize);
    }
}
