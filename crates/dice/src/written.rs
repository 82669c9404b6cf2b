//! The one written form of a roll (Korokoro's dice behaviour, section 6).

mod formula;

use core::fmt::{self, Write};

pub(crate) use self::formula::write_formula;
use crate::kind::{Die, Kind, Rules};
use crate::{Dice, Side, Sort, Test};

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_without_label(f)?;
        self.write_label(f)
    }
}

impl Dice {
    /// The written form less the label of the whole roll, as in Korokoro's CSV.
    ///
    /// ```
    /// let dice: evenhand_dice::Dice = "6#4d6dl1 # abilities".parse()?;
    /// assert_eq!(dice.without_label().to_string(), "6#4d6kh3");
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn without_label(&self) -> impl fmt::Display {
        fmt::from_fn(|f| self.write_without_label(f))
    }

    fn write_without_label(&self, out: &mut impl Write) -> fmt::Result {
        if self.times > 1 {
            write_number(out, self.times)?;
            out.write_char('#')?;
        }
        self.write_body(out)
    }

    pub(crate) fn write_label(&self, out: &mut impl Write) -> fmt::Result {
        self.label().map_or(Ok(()), |label| write!(out, " # {label}"))
    }

    pub(crate) fn write_body<W: Write>(&self, out: &mut W) -> fmt::Result {
        let kinds = self.kinds();
        if let Some(formula) = self.formula() {
            let leaf = |out: &mut W, index: usize| write_kind(out, &kinds[index]);
            return write_formula(out, formula, &formula.labels, leaf);
        }
        write_list(out, kinds, "+", write_kind)?;
        match self.bonus {
            0 => Ok(()),
            bonus @ 1.. => write_numbered(out, "+", bonus),
            bonus => write_number(out, bonus),
        }
    }
}

#[inline]
pub(crate) fn write_number(out: &mut impl Write, number: impl itoa::Integer) -> fmt::Result {
    out.write_str(itoa::Buffer::new().format(number))
}

fn write_numbered(out: &mut impl Write, name: &str, number: impl itoa::Integer) -> fmt::Result {
    out.write_str(name)?;
    write_number(out, number)
}

#[inline]
pub(crate) fn write_list<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    separator: &str,
    mut write_item: impl FnMut(&mut W, T) -> fmt::Result,
) -> fmt::Result {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_str(separator)?;
        }
        write_item(out, item)?;
    }
    Ok(())
}

fn write_kind(out: &mut impl Write, kind: &Kind) -> fmt::Result {
    write_number(out, kind.count)?;
    match &kind.die {
        Die::Numbered => write_numbered(out, "d", kind.sides)?,
        Die::Fate => out.write_str("dF")?,
        Die::Loaded(_) => {
            write!(out, "d{}{{", kind.sides)?;
            let named = (1..=kind.highest_face()).filter(|&face| kind.weight(face) != 1);
            write_list(out, named, ",", |out, face| write!(out, "{face}:{}", kind.weight(face)))?;
            out.write_char('}')?;
        }
        Die::Custom(sides) => {
            out.write_str("d[")?;
            write_list(out, sides.iter(), ",", write_side)?;
            out.write_char(']')?;
        }
    }
    write_modifiers(out, kind)
}

fn write_side(out: &mut impl Write, side: &Side) -> fmt::Result {
    out.write_str(&side.text)?;
    if let Some(value) = side.value.filter(|&value| itoa::Buffer::new().format(value) != side.text)
    {
        write_numbered(out, "=", value)?;
    }
    out.write_str(side.colour().unwrap_or(""))
}

fn write_test(out: &mut impl Write, name: &str, test: Option<Test>) -> fmt::Result {
    test.map_or(Ok(()), |test| write!(out, "{name}{test}"))
}

fn write_modifiers(out: &mut impl Write, kind: &Kind) -> fmt::Result {
    let rules = &kind.rules;
    write_test(out, "", rules.success)?;
    write_test(out, "f", rules.failure)?;
    if let Some(test) = rules.explosion {
        out.write_str(if rules.compounds { "!!" } else { "!" })?;
        out.write_str(if rules.penetrates { "p" } else { "" })?;
        write_test(out, "", (test != Test::equal_to(kind.sides.into())).then_some(test))?;
    }
    if let Some(test) = rules.reroll {
        out.write_str(if rules.rerolls_once { "ro" } else { "r" })?;
        match test.upper_bound() {
            Some(highest) => write_numbered(out, "<", highest + 1)?,
            None => write!(out, "{test}")?,
        }
    }
    match (rules.drop_lowest, rules.drop_highest) {
        (0, 0) => {}
        (_, 0) => write_numbered(out, "kh", kind.kept())?,
        (0, _) => write_numbered(out, "kl", kind.kept())?,
        (lowest, highest) => write!(out, "dl{lowest}dh{highest}")?,
    }
    if rules.floor != Rules::NONE.floor {
        write_numbered(out, "min", rules.floor)?;
    }
    if rules.ceiling != Rules::NONE.ceiling {
        write_numbered(out, "max", rules.ceiling)?;
    }
    if rules.unique {
        out.write_char('u')?;
    }
    write_test(out, "cs", rules.critical)?;
    write_test(out, "cf", rules.fumble)?;
    match rules.sort {
        Some(Sort::Ascending) => out.write_str("sa"),
        Some(Sort::Descending) => out.write_str("sd"),
        None => Ok(()),
    }
}
