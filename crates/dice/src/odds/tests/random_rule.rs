//! Random rules that reach every construct of the notation, with up to ten names that build on each
//! other. Their dice are few and small, so that most can be enumerated.

use std::format;
use std::prelude::v1::*;

use evenhand_prng::rand_core::Rng;

use crate::Sfc32;

/// In a form, `V` is any value, `C` a condition, `P` a pool, `K` a kind, `G` a group, `Q` a
/// question, `T` a value with no dice and `N` a small number.
const VALUES: &[&str] = &[
    "(V+V)",
    "(V+V+V)",
    "(V-V)",
    "(V-(V-V))",
    "(V*V)",
    "(V*V*V)",
    "(-V)",
    "abs(V)",
    "mod(V,abs(V)+1)",
    "mod(V,-3)",
    "floor(mod(V/2,-abs(V)/3-1)*2)",
    "max(V,V)",
    "min(V,V,V)",
    "floor(V/2+V)",
    "ceil(V/(abs(V)+1))",
    "round(V*V/3)",
    "floor(max(V/2,V/3))",
    "round(if(C,V/2,V/3))",
    "if(C,V,V)",
    "if(C,V,V)",
    "C",
    "(V)[x]",
    "K",
    "(G)",
    "Q",
    "Q",
    "Q",
    "Q",
];
const GROUPS: &[&str] = &[
    "{V,V}",
    "{V,V}kh1",
    "{2#V}",
    "{2#V}kl1",
    "{3#V}dl1dh1",
    "{V,2#V}kh2",
    "{0#V,V,V}dh1",
    "{V,V,V}kl2>=2",
    "{2#V,V}<>2",
];
/// In these, `R` is the name of a pool.
const THRESHOLDS: &[&str] =
    &["highest(R)", "lowest(R,N)", "R-N", "count(R,>=N)", "count(R,=highest(R))", "beats(R,R)"];
const CONDITIONS: &[&str] = &[
    "((V)=V)",
    "((V)<>V)",
    "((V)<V)",
    "((V)<=V)",
    "((V)>V)",
    "((V)>=V)",
    "(V/2>V/3)",
    "(C and C)",
    "(C or C)",
    "not(C)",
    "(1d3>=2)",
];
const QUESTIONS: &[&str] = &[
    "count(P,>=N)",
    "count(P,=N)",
    "count(P,<>N)",
    "count(P,<N)",
    "count(P,=a)",
    "count(P,<>b)",
    "highest(P)",
    "highest(P,N)",
    "lowest(P)",
    "lowest(P,N)",
    "matches(P)",
    "matches(P,N)",
    "run(P)",
    "count(P,>T)",
    "count(P,=T)",
    "count(P,<=T)",
    "beats(P,P)",
    "beats(P,P)",
    "beats(P,P)",
];
const COUNTS: &[&str] =
    &["1", "1", "1", "1", "2", "2", "3", "(min(abs(V),2))", "(1+min(abs(V),1))", "(1d2)"];
const DICE: &[&str] = &[
    "2",
    "2",
    "2",
    "2",
    "3",
    "3",
    "F",
    "3{2:2}",
    "3{1:0}",
    "[-2,a,5]",
    "[a=1,b=2,a=3]",
    "[a,b]",
    "[1{2},3,9{0},-1]",
    "[a+a,b{2},a+b]",
];
const MODIFIERS: &[&str] = &[
    "kh1", "kl1", "dl1", "dl1dh1", "u", "ro1", "r1", "min2", "max2", ">=2", ">=3f1", "!", "!!",
    "!p", "!!p", "ro1kh1", "!!kl1", "kh1>=2", "u", "ukh1", "udl1", "u>=2",
];

/// A rule and the number of its names. The notation refuses some of them.
pub(super) fn random_rule(rng: &mut Sfc32) -> (String, usize) {
    let mut writer = Writer { rng, names: Vec::new(), text: String::new(), kinds: 0 };
    for name in 0..writer.below(11) {
        writer.text += &format!("let @n{name}=");
        let sort = writer.one_of(&["K", "K", "K", "G", "C", "V", "V", "V", "V"]);
        let sort = if sort == "K" && !writer.has_room_for_dice() { "V" } else { sort };
        let depth = writer.below(3);
        writer.write(sort, depth);
        writer.text += "; ";
        writer.names.push(Name { sort, is_read: false });
    }
    writer.write("V", 2);
    // Every name must be read. Reading some again makes them meet.
    for name in 0..writer.names.len() {
        if !writer.names[name].is_read || writer.below(3) == 0 {
            let factor = writer.one_of(&["+", "-", "+3*"]);
            writer.text += &format!("{factor}@n{name}");
        }
    }
    (writer.text, writer.names.len())
}

struct Name {
    sort: &'static str,
    is_read: bool,
}

struct Writer<'a> {
    rng: &'a mut Sfc32,
    names: Vec<Name>,
    text: String,
    kinds: usize,
}

impl Writer<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }

    fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn has_room_for_dice(&mut self) -> bool {
        self.kinds <= self.below(5)
    }

    /// Most times, writes a name of one of these sorts, if there is one.
    fn name(&mut self, sorts: &str) -> bool {
        let names = (0..self.names.len()).filter(|&name| sorts.contains(self.names[name].sort));
        let names = Vec::from_iter(names);
        if names.is_empty() || self.below(6) == 0 {
            return false;
        }
        let name = names[self.below(names.len())];
        self.names[name].is_read = true;
        self.text += &format!("@n{name}");
        true
    }

    fn write(&mut self, form: &str, depth: usize) {
        for letter in form.chars() {
            let is_leaf = depth == 0 || self.below(4) == 0;
            let part = match letter {
                'V' if is_leaf && self.name("KGCV") => continue,
                'C' if is_leaf && self.name("C") => continue,
                'P' if self.name("KG") => continue,
                'P' if self.below(4) == 0 => "G",
                'R' => {
                    while !self.name("KG") {}
                    continue;
                }
                'T' if self.names.iter().any(|name| "KG".contains(name.sort)) => {
                    self.one_of(THRESHOLDS)
                }
                'T' if self.name("CV") => continue,
                'T' => "N+1",
                'G' => self.one_of(GROUPS),
                'V' if is_leaf && self.has_room_for_dice() => self.one_of(&["(K)", "(1d2)", "N"]),
                'V' if is_leaf => "N",
                'V' => self.one_of(VALUES),
                'C' => self.one_of(&CONDITIONS[..if is_leaf { 6 } else { CONDITIONS.len() }]),
                'Q' => self.one_of(QUESTIONS),
                'N' => self.one_of(&["1", "2", "3"]),
                'K' | 'P' => {
                    self.kind(depth);
                    continue;
                }
                _ => {
                    self.text.push(letter);
                    continue;
                }
            };
            self.write(part, depth.saturating_sub(1));
        }
    }

    fn kind(&mut self, depth: usize) {
        self.kinds += 1;
        let count = self.one_of(COUNTS);
        self.write(count, depth.saturating_sub(1));
        let die = self.one_of(DICE);
        let modifiers = match self.below(3) {
            0 if die.starts_with('[') => self.one_of(&["u", "u", "kh1", "ukl1", "dl1", "u>=2"]),
            0 => self.one_of(MODIFIERS),
            _ => "",
        };
        self.text += &format!("d{die}{modifiers}");
    }
}
