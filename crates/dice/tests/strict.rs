//! Korokoro's notation: what it reads, how it writes it, and what it blames.

use evenhand_dice::Dice;

/// Both notations read the text, and write it so.
#[track_caller]
fn reads(text: &str, written: &str) {
    for dice in [Dice::parse_strict(text), text.parse()] {
        assert_eq!(dice.map(|dice| dice.to_string()).as_deref(), Ok(written), "{text}");
    }
}

#[track_caller]
fn refuses(text: &str, problem: &str, part: &str) {
    let error = Dice::parse_strict(text).expect_err(text);
    assert_eq!((error.kind().name(), error.part()), (problem, part), "{text}");
}

#[test]
fn dice() {
    reads("D8", "1d8");
    reads("\u{FEFF} 007 d\u{3000}% - 0099\n", "7d100-99");
    reads("10d1000+0", "10d1000");
    reads("3df+1", "3dF+1");
    reads("d3{3:4, 1:2 ,2:6}", "1d3{2:3,3:2}");
    reads("d%{100:99,1:0}", "1d100{1:0,100:99}");
    reads(
        "d[ Go on = -2 #ABC , 07, 3=3, -9999, x#a1B2c3 ]",
        "1d[Go on=-2#abc,07=7,3,-9999,x#a1b2c3]",
    );
    reads("d[a，b,１,−1,［］]", "1d[a，b,１,−1,［］]");
    reads("100 # [ to \t hit ] d6", "100#1d6 # to hit");
    reads("1#d[a#fff,b] # x // ＃y", "1d[a#fff,b] # x // ＃y");
}

#[test]
fn modifiers() {
    for (text, written) in [
        ("5 d 8 k l 2", "5d8kl2"),
        ("5d8k", "5d8kh1"),
        ("5d8b2", "5d8kh2"),
        ("5d8w", "5d8kl1"),
        ("5d8d2", "5d8kh3"),
        ("5d8dhs", "5d8kl4sa"),
        ("5d8r", "5d8r<2"),
        ("5d8r<=4", "5d8r<5"),
        ("5d8ro<>8", "5d8ro<8"),
        ("5d8ro!=1", "5d8ro<>1"),
        ("5d8r2", "5d8r=2"),
        ("5d8r>4", "5d8r>=5"),
        ("5d8r kh2", "5d8r<2kh2"),
        ("5d8!>7", "5d8!"),
        ("5d8! =1", "5d8!=1"),
        ("5d8!!p>6", "5d8!!p>=7"),
        ("5d2!p<>1", "5d2!p"),
        ("5d8sdcf2cs7max7min2r!>7f2>5", "5d8>=6f=2!r<2min2max7cs=7cf=2sd"),
        ("5d8min8", "5d8min8"),
        ("5d8cfcs", "5d8cs=8cf=1"),
        ("5d8max1", "5d8max1"),
        ("5d8max3min3", "5d8min3max3"),
        ("5d5saucs<3", "5d5ucs<=2sa"),
        ("2d100u", "2d100u"),
        ("2d100!", "2d100!"),
        ("4dFro<1k2sd", "4dFro<1kh2"),
        ("3d6<=6!", "3d6<=6!"),
        ("3d6>=66!!", "3d6>=66!!"),
        ("3d6!cs>7", "3d6!cs>=8"),
    ] {
        reads(text, written);
    }
}

#[test]
fn merging() {
    reads("d6+d8+2d6", "3d6+1d8");
    reads("d%+d100+d4!+d4!=4", "2d100+2d4!");
    reads("2d8k+2d8k", "2d8kh1+2d8kh1");
    reads("d3+dF+d3{1:2}+d[1,2,3]", "1d3+1dF+1d3{1:2}+1d[1,2,3]");
    reads("7-(2-d6)+(d8--d6)", "2d6+1d8+5");
    reads("99+d6+d8+d6", "2d6+1d8+99");
    reads("100+d6+d8+d6", "100+1d6+1d8+1d6");
    reads("(d6+d6-100)", "1d6+1d6-100");
    reads("(2d6u+2d6u)*1", "(2d6u+2d6u)*1");
    reads(&format!("{}d6", "-".repeat(100)), "1d6");
}

#[test]
fn formulas() {
    for (text, written) in [
        ("2 X d6 × 3", "2*1d6*3"),
        ("d6x2", "1d6*2"),
        ("-d6*2", "(-1d6)*2"),
        ("d6*-2", "1d6*(-2)"),
        ("0-d6", "-1d6"),
        ("--d6*2", "(-(-1d6))*2"),
        ("-(d6+1)", "-(1d6+1)"),
        ("-abs(d6)", "-abs(1d6)"),
        ("d4-(d6-d8)", "1d4-(1d6-1d8)"),
        ("d4+(d6-d8)", "1d4+1d6-1d8"),
        ("d4+(-d6+1)", "1d4+(-1d6+1)"),
        ("d4+(-2*d6)", "1d4+(-2*1d6)"),
        ("d4+(-d6)*2", "1d4+(-1d6)*2"),
        ("d4-d6*2", "1d4-1d6*2"),
        ("CEIL(d4/(d6*2))", "ceil(1d4/(1d6*2))"),
        ("round (d4*(d6/2))", "round(1d4*1d6/2)"),
        ("min(d4,2,d6,-3)", "min(1d4,2,1d6,-3)"),
        ("max(d4,max(2,d6))", "max(1d4,max(2,1d6))"),
        ("{d4,d6}k", "max(1d4,1d6)"),
        ("{d4,d6}kl1", "min(1d4,1d6)"),
        ("{d4,d6,3}d2", "max(1d4,1d6,3)"),
        ("{d4,d6}dl", "max(1d4,1d6)"),
        ("{d4,d6}dh", "min(1d4,1d6)"),
        ("floor(d6/1000)", "floor(1d6/1000)"),
        ("floor(floor(d6/1000)/2)", "floor(floor(1d6/1000)/2)"),
        ("floor(9999/d1000)", "floor(9999/1d1000)"),
        ("d1000*d1000", "1d1000*1d1000"),
        ("d1000*-1000", "1d1000*(-1000)"),
        ("floor(max(d6/900,d6/900))", "floor(max(1d6/900,1d6/900))"),
        ("(d1000-d1000)*(d100-d100)", "(1d1000-1d1000)*(1d100-1d100)"),
    ] {
        reads(text, written);
    }
    let forty_nodes = format!("abs(1d6{})", "*1".repeat(19));
    reads(&forty_nodes, &forty_nodes);
    let forty_with_a_list = format!("max(1d6{},1,1)", "*1".repeat(18));
    reads(&forty_with_a_list, &forty_with_a_list);
    let (too_many, sixty_operands) = (format!("-{forty_nodes}"), format!("d6{}", "+0".repeat(59)));
    refuses(&too_many, "math", &too_many);
    reads(&sixty_operands, "1d6");
    refuses(&format!("{sixty_operands}+0"), "math", &format!("{sixty_operands}+0"));
    reads(&format!("{}d6", "-".repeat(19)), &format!("{}-1d6{}", "-(".repeat(18), ")".repeat(18)));
}

#[test]
fn widths_multiply_to_four_million_at_most() {
    for (text, (left, right)) in [
        ("1d1000+1d1000-(1d1000+1d1000)", (1999, 1999)),
        ("1d1000*2+1d2-(1d1000*2+1d2)", (2000, 2000)),
        ("1d1000*2+1d3-(1d1000*2+1d2)", (2001, 2000)),
        ("max(1d1000*2,1d1000*3)-(1d1000*2+1d2)", (2000, 2000)),
        ("max(1d1000*2,1d1000*3)-(1d1000*2+1d3)", (2000, 2001)),
        ("max(1d100+1d100,1d2*9999)-1d1000", (201, 1000)),
    ] {
        if left * right <= 4_000_000 { reads(text, text) } else { refuses(text, "math", text) }
    }
}

#[test]
fn refusals() {
    let table = "
        shape     2d6 7           | 7
        shape     d6+             | +
        shape     d6+1 x          | +1 x
        shape     d6+-1           | +-1
        shape     +d6             | +d6
        shape     2d[a,b          | 2d[a,b
        shape     d6{1:2          | {1:2
        shape     4d6rkh3         | rkh3
        shape     4d6s1           | s1
        shape     4d6k[a]         | k[a]
        shape     4d6d%           | d%
        shape     4dFx2           | x2
        shape     d6x-2           | x-2
        shape     3d6!5           | 5
        shape     d6*2.5          | 2.5
        shape     d6*sin(2)       | sin(2)
        shape     5*5             | 5*5
        shape     ２d6            | ２d6
        shape     d6 // a         | / a
        times     0#d6            | 0#
        times     101 # d6        | 101 #
        label     [12] d6         | [12]
        label     [a] d6 # b      | # b
        label     d6 # {a}        | # {a}
        label     d6 #            | #
        count     0d6             | 0
        count     011d6           | 011
        count     9d6+2d4k        | 2d4k
        kinds     d4+d4+d4+d4+d4! | d4!
        sides     2D 1            | d1
        sides     d1001           | d1001
        custom    D [a]           | d[a]
        custom    d[a,,b]         | d[a,,b]
        custom    d[a+,b]         | d[a+,b]
        custom    d[a=x,b]        | d[a=x,b]
        custom    d[a=- 1,b]      | d[a=- 1,b]
        custom    d[a=1 1,b]      | d[a=1 1,b]
        custom    d[10000,b]      | d[10000,b]
        custom    d[a#ffff,b]     | d[a#ffff,b]
        custom    d[a#ffg,b]      | d[a#ffg,b]
        custom    d[a,b]{1:2}     | d[a,b]{1:2}
        custom    2d[a,b]k        | k
        custom    d[a,b]<         | <
        custom    d[a,b]f=        | f=
        weights   D 6 {7:2}       | d6 {7:2}
        weights   d6{0:2}         | d6{0:2}
        weights   d6{1:100}       | d6{1:100}
        weights   d6{1:2,1:2}     | d6{1:2,1:2}
        weights   d6{1:2,}        | d6{1:2,}
        weights   d6{1:2#a}       | d6{1:2#a}
        weights   d2{1:0}         | d2{1:0}
        weights   d2{1:3,2:3}     | d2{1:3,2:3}
        weights   d101{1:2}       | d101{1:2}
        weights   dF{1:2}         | dF{1:2}
        twice     4d6dl1dh1       | dh1
        twice     4d6r ro         | ro
        reroll    d6r<5kh9        | r<5
        reroll    d6ro<1          | ro<1
        reroll    d6ro<=6         | ro<=6
        reroll    d5r>2           | r>2
        reroll    dFr             | r
        reroll    dFro=0          | ro=0
        keep      d6r>2kh9        | kh9
        keep      4d6k4           | k4
        keep      4d6k0           | k0
        keep      4d6d0           | d0
        keep      4d6d4           | d4
        explode   dF!             | !
        explode   d101!           | !
        explode   4d6k!!          | !!
        explode   d6!>6           | !>6
        explode   d6!<7           | !<7
        successes d6f1            | f1
        successes 4d6>3k2         | >3
        successes 4d6k>3          | >3
        successes d6>6            | >6
        successes d6>0            | >0
        successes dF=1            | =1
        successes d6>3f4          | f4
        successes d6>3f7          | f7
        successes d6{6:0}=6       | =6
        successes d6min3<3        | <3
        successes d6=6!           | =6
        successes d6=7!           | =7
        successes d6=1f8!         | f8
        successes d6>66!!         | >66
        clamp     d6min1          | min1
        clamp     d6min7          | min7
        clamp     d6max6          | max6
        clamp     d6max0          | max0
        clamp     d6max3min4      | max3
        clamp     dFmax1          | max1
        marks     d20!cs          | cs
        marks     d6cf0           | cf0
        marks     dFcf            | cf
        unique    d6u             | u
        unique    7d6u            | u
        unique    2d101u          | u
        unique    2dFu            | u
        unique    2d6{1:2}u       | u
        unique    3d6uk           | u
        unique    2d6uo           | uo
        unique    2d6u+d4+3d6u    | 3d6u
        bonus     d6 + 100        | + 100
        bonus     d6>6!+100       | +100
        bonus     d[a*b,c]+100    | +100
        bonus     d6{1:2}+100     | +100
        math      d6*             | d6*
        math      d6*10000        | 10000
        math      (d6             | (
        math      (d6 2)          | 2)
        math      (d6))           | )
        math      (d6),1          | ,1
        math      abs(d6,1)       | abs(
        math      max(d6)         | max(
        math      max(d6,1,2,3,4) | max(
        math      {d6,1}          | }
        math      {d6}k           | k
        math      {d6,1}k2        | k2
        math      {d6,1,2}d       | d
        math      floor(d6/1001)  | floor(d6/1001)
        math      d1000*1001      | d1000*1001
        math      d1000*-1001     | d1000*-1001
        math      3d1000-2d1000   | 3d1000-2d1000
        math      max(d200,d200,d200) | max(d200,d200,d200)
        math      floor(2d1000/1*d1000/1) | floor(2d1000/1*d1000/1)
        math      floor(d1000/1-2d1000)   | floor(d1000/1-2d1000)
        math      floor(d6/40+d6/40)      | floor(d6/40+d6/40)
        zero      floor(1/(d3-1)) | floor(1/(d3-1))
        zero      floor(1/(d3-3)) | floor(1/(d3-3))
        zero      floor(1/abs(2*d2-3)) | floor(1/abs(2*d2-3))
        zero      floor(1/floor(d6/2)) | floor(1/floor(d6/2))
        fraction  d6/1            | d6/1
        fraction  1+abs(d6/2)     | 1+abs(d6/2)
        fraction  max(d6/2,1)     | max(d6/2,1)";
    for row in table.lines().skip(1) {
        let (problem, rest) = row.trim().split_once(' ').unwrap();
        let (text, part) = rest.split_once(" | ").unwrap();
        refuses(text.trim(), problem, part);
    }
    refuses("(d6 ", "math", "");
    refuses("d6\u{85}", "shape", "\u{85}");
    refuses("3d6<1!p=2", "successes", "<1");
}

#[test]
fn lengths() {
    reads(&format!("{:400}", "d6"), "1d6");
    refuses(&format!("{:401}", "d6"), "shape", "d6              …");
    refuses(&format!("d{}", "🎲".repeat(200)), "shape", "d🎲🎲🎲🎲🎲🎲🎲…");
    let (label, side) = ("🎲".repeat(40), "🎲".repeat(16));
    reads(&format!("d[{side},b]#{label}"), &format!("1d[{side},b] # {label}"));
    refuses(&format!("d6#{label}a"), "label", &format!("#{label}a"));
    refuses(&format!("d[{side}a,b]"), "custom", &format!("d[{side}a,b]"));
    let sides = |count| format!("d[{}]", vec!["a"; count].join(","));
    reads(&sides(20), &format!("1{}", sides(20)));
    refuses(&sides(21), "custom", &sides(21));
}
