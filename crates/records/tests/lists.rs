//! Lists of people, as teachers and organisers save them.

use evenhand_records::lists::{List, Options, Remedy, Tickets, names_of, read_list, split_names};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Options from pairs such as `column=Name`, parted by `&`.
fn options(pairs: &str) -> Options {
    let mut options = Options::default();
    for pair in pairs.split_terminator('&') {
        match pair.split_once('=').unwrap() {
            ("column", heading) => options.columns.push(heading.into()),
            ("tickets", heading) => options.tickets = Tickets::Column(heading.into()),
            ("skip", lines) => options.skip = lines.parse().unwrap(),
            ("keep", lines) => options.keep = lines.parse().unwrap(),
            _ => panic!("no option {pair}"),
        }
    }
    options
}

#[track_caller]
fn read(file: &str, pairs: &str) -> List {
    read_list(file.as_bytes(), &options(pairs)).unwrap_or_else(|error| panic!("{file:?}: {error}"))
}

#[track_caller]
fn check_refused(file: impl AsRef<[u8]>, pairs: &str, expected: &str) -> Option<Remedy> {
    let error = read_list(file.as_ref(), &options(pairs)).expect_err(expected);
    assert!(error.to_string().contains(expected), "expected {expected:?} in {error}");
    error.remedy()
}

#[test]
fn lists_as_people_save_them() {
    let plain = ["Ann", "Bo"];
    let whole = ["Ann Ash", "Bo Birch"];
    let with_comma = ["Ash, Ann", "Bo"];
    for (file, expected) in [
        ("Ann\r\n\r\n Bo \r\n", plain),
        ("Ann,,\nBo,,\n,,\n", plain),
        ("\"Ann\"\n\"Bo\"\n\"\"\n", plain),
        ("sep=;\nAnn\nBo", plain),
        ("1. Ann\n2) Bo\n3.\n", plain),
        ("Names\n- Ann\n- Bo", plain),
        ("Class 4\nPupils:\nAnn\nBo", plain),
        ("Oak School\nChess club\nSpring term\n\nname\nAnn\nBo", plain),
        ("# Exported today\n# Class 4\nname\nAnn\nBo", plain),
        ("```csv\nname,group\nAnn,1\nBo,2\n```\n", plain),
        ("| Name | Team |\n|---|--:|\n| Ann | 1 |\n| Bo | 2 |", plain),
        ("no,name\n1,Ann\n2,Bo\n3,\nTotal,\n", plain),
        ("name\nAnn\nname\nBo", plain),
        ("Pupils\nno,pupil\n1,Ann\n2,Bo", plain),
        ("Topic,Start,Email,Participants\nMaths,9,x,2\n\nName,Guest\nAnn,No\nBo,No", plain),
        ("no, name\n1, \"Ann\"\n2, Bo\n", plain),
        ("Class;4\nTeacher;Oak\nPLAYER;Team\nAnn;1\n;\nPLAYER;Team\nBo;2;;\n", plain),
        ("student\tFull Name\n17\tAnn\n18\tBo\n", plain),
        ("Name,Father's name\nAnn,Al\nBo,Ben", plain),
        ("Name,Class\nAnn,\"\nBo,\"\n", plain),
        ("Timestamp,What is your name?,Why\n1,Ann,\"a,\nb\"\n2,Bo,c", plain),
        ("Last Name,First Name,Username,Last Access\nAsh,Ann,a,1\nBirch,Bo,b,2", whole),
        ("Name (First),Name (Last)\nAnn,Ash\nBo,Birch", whole),
        ("Christian name,Surname / Family name\nAnn,Ash\nBo,Birch", whole),
        ("first, last\nAnn, Ash\nBo, Birch", whole),
        ("NOM;Prénom\nAsh;Ann\nBirch;Bo", whole),
        ("Apellidos;Nombre\nAsh;Ann\nBirch;Bo", whole),
        ("Фамилия;Имя\nAsh;Ann\nBirch;Bo", whole),
        ("姓,名\nAsh,Ann\nBirch,Bo", whole),
        ("Name,First name\nAnn Ash,Ann\nBo Birch,Bo", whole),
        ("First,Last\nLee,Lee Park\nCy,Cy", ["Lee Lee Park", "Cy Cy"]),
        ("Ash, Ann\nBo", with_comma),
        ("1. Ash, Ann\n2. Bo", with_comma),
        ("no,name\n1,\"Ash, Ann\"\n2,Bo", with_comma),
        ("no;name\n1;Ash, Ann\n2;Bo", with_comma),
        ("Ash, Al, Jr.\nBo", ["Ash, Al, Jr.", "Bo"]),
        ("Ann \"Red\" Ash\n\"Bo \"\"B\"\"\"", ["Ann \"Red\" Ash", "Bo \"B\""]),
        ("Christian\nTotal Chaos", ["Christian", "Total Chaos"]),
        ("name\nAgent 47\nPlayer", ["Agent 47", "Player"]),
        ("Team 1\nTeam 2", ["Team 1", "Team 2"]),
        ("01\n02", ["01", "02"]),
        ("player,as_caller\n'=Di,1\n'Bo,2", ["=Di", "'Bo"]),
    ] {
        assert_eq!(read(file, "").names, expected, "{file:?}");
    }
}

#[test]
fn a_heading_is_never_called() {
    let headings = "Student Names|Name of pupil|NAME:|Name(s)|Display name|Entrants|Nom complet|\
        Élèves|Alumnos|Nome do aluno|Schüler*innen|Vor- und Nachname|Imię i nazwisko|Ф.И.О.|Ім’я|\
        Adı Soyadı|Nama|Họ và tên|الاسم|نام|नाम|নাম|ชื่อ|学生姓名|氏名|이름";
    for heading in headings.split('|') {
        assert_eq!(read(&format!("{heading}\nAnn\nBo"), "").names, ["Ann", "Bo"], "{heading}");
    }
}

#[test]
fn a_refusal_names_the_line_and_an_option_settles_it() {
    for (file, cause, pairs, names) in [
        ("1,Ann\n2,Bo", "line 1: \"1,Ann\" has several columns", "column=2", "Ann|Bo"),
        ("No,Pax\n1,Ann", "line 1: \"No,Pax\" has several", "column=PAX", "Ann"),
        ("Name,Name\nAnn,Al", "line 1: the columns \"Name\" and", "column=2", "Al"),
        ("Apellido 1,Nombre\nAsh,Ann", "line 1: the columns", "column=2&column=1", "Ann Ash"),
        ("name\nAnn\nBo;7B", "line 3: \"Bo;7B\" has several columns", "keep=3", "Ann|Bo;7B"),
        ("no,name\n1,Ash, Ann\n2,Bo", "line 2: the row has more cells", "skip=2", "Bo"),
        ("Ann\nGuest\nCy", "line 2: \"Guest\" could be a header", "keep=2", "Ann|Guest|Cy"),
        ("Ann\nBo\nName\nCy", "line 3: \"Name\" could be a header", "skip=1-2", "Cy"),
        ("name,score\nAnn,1\nGrand Total,1", "line 3: \"Grand Total\"", "skip=3", "Ann"),
        ("name,score\nAnn,1\n\nPrinted 5 May", "line 4: \"Printed 5 May\"", "skip=4", "Ann"),
        ("Class 4B\nAnn\nBo\nCy", "line 1: \"Class 4B\"", "skip=1", "Ann|Bo|Cy"),
        ("Chess club\n\nAnn\nBo", "line 1: \"Chess club\"", "skip=1", "Ann|Bo"),
        ("Friday:\nAnn\nBo", "line 1: \"Friday:\"", "skip=1", "Ann|Bo"),
        ("Stub\n101\n102", "line 1: \"Stub\"", "skip=1", "101|102"),
        ("Tigers\n1. Ann\n2. Bo", "line 1: \"Tigers\"", "skip=1", "Ann|Bo"),
        ("Boys\nBo\nGirls\nAnn", "line 3: \"Girls\"", "skip=3", "Bo|Ann"),
        ("Name,Who\n,Ann\nBo,Bo", "line 2: the row \"Ann\" has no name", "column=who", "Ann|Bo"),
        ("Name\nAnn\n#N/A", "line 3: the row \"#N/A\" has no name", "skip=3", "Ann"),
        ("First,Last\nAnn,Ash\nCher,", "line 3: \"Cher\" is only", "keep=3", "Ann Ash|Cher"),
        ("Name,Note\nAnn,\"tall\nBo,x", "line 2: ", "skip=2", "Bo"),
        ("Ann Ash\nann  ash", "line 2: \"ann  ash\" is in the list twice", "skip=2", "Ann Ash"),
        ("1. aB\n2. Bo\n3. Ab", "line 3: \"Ab\" is in the list twice", "skip=3", "aB|Bo"),
        ("aB\nAb", "twice, first at line 1", "keep=2", "aB|Ab"),
        ("name,no\nAl,1\nAl,2", "line 3: \"Al\"", "column=name&column=no", "Al 1|Al 2"),
        ("Name,Tickets bought\nAnn,0\nBo,2", "line 1: the column", "tickets=2", "Bo"),
        ("Name,Entries\nAnn,A poem", "line 2: tickets must be", "tickets=none", "Ann"),
    ] {
        assert!(check_refused(file, "", cause).is_some(), "{file:?}");
        assert_eq!(read(file, pairs).names.join("|"), names, "{file:?}");
    }
    assert_eq!(check_refused("Name\nAnn", "column=Pax", "line 1: no column"), Some(Remedy::Column));
    assert_eq!(
        check_refused("Name\nAnn", "tickets=Pax", "line 1: no column"),
        Some(Remedy::Tickets)
    );
}

#[test]
fn tickets_are_whole_numbers() {
    let list = read("Name,ENTRIES\nAnn,2.0\nBo,0\nCy,\"1,500\"", "");
    assert_eq!((list.tickets, list.lines), (Some(vec![2, 1500]), vec![2, 4]));
    for cell in ["-1", "1.5", "1,5", "1.500", "1,500", "", "two", "1e3", "99999999999999999999"] {
        check_refused(format!("Name;Tickets\nAnn;1\nBo;{cell}"), "", "line 3: tickets must be");
    }
    check_refused("Name,Tickets\nAnn,4294967296\nBo,1", "", "line 3: the tickets add up");
}

#[test]
fn the_account_says_what_was_read_and_left_out() {
    let rows: String = ('A'..='L').map(|name| format!("{name},x,1\n")).collect();
    let list = read(&format!("Fair\nName,Note,Tickets\n{rows}M,x,0\nN,x,1"), "skip=16");
    let expected = r#"read 12 people from the column "Name", with 12 tickets from "Tickets"
  "A", "B", "C", "D", "E", …, "H", "I", "J", "K", "L"
  columns not used: "Note"
  left out line 1 (above the header): "Fair"
  left out line 2 (the header): "Name,Note,Tickets"
  left out line 15 (0 tickets): "M"
  left out line 16 (as asked): "N,x,1""#;
    assert_eq!(list.account.to_string(), expected);
}

#[test]
fn what_is_not_text_is_refused_as_what_it_is() {
    for (start, sort) in [
        (&b"\x89PNG\r\n\x1a\n"[..], "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"PK\x03\x04\x14", "a workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a workbook"),
        (b"%PDF-1.4\n", "a PDF"),
        (b"A\0n\0n\0", "not UTF-8"),
    ] {
        check_refused([start, &[0; 600]].concat(), "", sort);
    }
    assert_eq!(read("BMW\nMZ", "").names, ["BMW", "MZ"]);
}

#[test]
fn typed_names() {
    assert_eq!(split_names("Gus,Hal,Ash, Ann,"), ["Gus", "Hal", "Ash, Ann"]);
    assert_eq!(names_of([" Name ", "Total"]).unwrap(), ["Name", "Total"]);
    for same in [
        ["Zoë", "ZOE\u{308}"],
        ["Weiß", "WEISS"],
        ["Νικος", "ΝΙΚΟΣ"],
        ["Işık", "IŞIK"],
        ["O’Hara", "o'hara"],
        ["山田 太郎", "山田太郎"],
    ] {
        assert!(names_of(same).unwrap_err().to_string().contains("twice"), "{same:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_line_is_a_person_or_is_left_out(
        header in "|Name|Name,Tickets|First;Last",
        rows in prop::collection::vec("([12]\\. )?[A-Z][a-z]{2}([,;](\"|[0-2]|[a-z]\"?))?|Name|---|", 0..5),
    ) {
        let file = format!("{header}\n{}", rows.join("\n"));
        if let Ok(list) = read_list(file.as_bytes(), &Options::default()) {
            let mut told = list.lines;
            told.extend(list.account.left_out.iter().map(|left_out| left_out.line));
            told.sort_unstable();
            let filled = (1..).zip(file.lines()).filter(|(_, line)| !line.is_empty());
            prop_assert_eq!(told, Vec::from_iter(filled.map(|(number, _)| number)));
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_cases() {
    #[derive(serde::Deserialize)]
    struct Case {
        name: String,
        text: String,
        names: Vec<String>,
        expect: String,
        stray: Option<String>,
        options: Option<Vec<String>>,
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus/lists/cases.jsonl");
    let cases = std::fs::read_to_string(path).unwrap();
    assert!(!cases.is_empty());
    for case in cases.lines() {
        let Case { name, text, names, expect, stray, options } =
            serde_json::from_str(case).unwrap();
        let shows_stray = |told: String| stray.as_ref().is_some_and(|stray| told.contains(stray));
        let passes = match read_list(text.as_bytes(), &Options::default()) {
            Ok(list) => list.names == names || shows_stray(list.account.to_string()),
            Err(error) if expect == "doubtful" => error.line().and(error.remedy()).is_some(),
            Err(error) => shows_stray(error.to_string()),
        };
        assert!(passes, "{name}");
        if let Some(options) = options {
            let pairs = options.chunks(2).map(|pair| format!("{}={}&", &pair[0][2..], pair[1]));
            assert_eq!(read(&text, &String::from_iter(pairs)).names, names, "{name}");
        }
    }
}
