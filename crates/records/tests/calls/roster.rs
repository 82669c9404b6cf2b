use evenhand_records::calls::read_roster;

use crate::check_refused;

#[test]
fn class_lists_as_people_save_them() {
    let plain = ["Ann", "Bo"];
    let with_comma = ["Ash, Ann", "Bo"];
    for (file, expected) in [
        ("Ann\r\n\r\n Bo \r\n", plain),
        ("Ann,,\nBo,,\n,,\n", plain),
        ("\"Ann\"\n\"Bo\"\n\"\"\n", plain),
        ("Name\nAnn\nBo", plain),
        ("Class 4\nPupils:\nAnn\nBo", plain),
        ("Class 4\nMs Oak\n\nname\nAnn\nBo", plain),
        ("Oak School\nChess club\nSpring term\n\nname\nAnn\nBo", plain),
        ("Oak School\nClass 4\nSpring term\n\nPupils\nAnn\nBo", plain),
        ("# Exported today\n# Class 4\nname\nAnn\nBo", plain),
        ("```\nname\nAnn\nBo\n```\n", plain),
        ("```csv\nname,group\nAnn,1\nBo,2\n```\n", plain),
        ("no,name\n1,Ann\n2,Bo\nTotal,\n", plain),
        ("Ann\nTotal Chaos", ["Ann", "Total Chaos"]),
        ("name\nAnn\nname\nBo", plain),
        ("name\nAnn\nPlayer", ["Ann", "Player"]),
        ("Players,2\nSpring term\nno,name\n1,Ann\n2,Bo", plain),
        ("Pupils\nno,pupil\n1,Ann\n2,Bo", plain),
        ("no,name\n1,Ann\n2,Bo\n3,\n", plain),
        ("no, name\n1, \"Ann\"\n2, Bo\n", plain),
        ("Class;4\nTeacher;Oak\nPLAYER;Team\nAnn;1\n;\nPLAYER;Team\nBo;2;;\n", plain),
        ("student\tFull Name\n17\tAnn\n18\tBo\n", plain),
        ("Ash, Ann\nBo", with_comma),
        ("\"Ash, Ann\"\nBo", with_comma),
        ("name\nAsh, Ann\nBo", with_comma),
        ("no,name\n1,\"Ash, Ann\"\n2,Bo", with_comma),
        ("no;name\n1;Ash, Ann\n2;Bo", with_comma),
        ("Ann \"Red\" Ash\n\"Bo \"\"B\"\"\"", ["Ann \"Red\" Ash", "Bo \"B\""]),
        ("sep=;\nAnn\nBo", plain),
        ("Ash, Al, Jr.\nBo", ["Ash, Al, Jr.", "Bo"]),
        ("01\n02", ["01", "02"]),
        ("player,as_caller\n'=Di,1\n'Bo,2", ["=Di", "'Bo"]),
    ] {
        assert_eq!(read_roster(file.as_bytes()).unwrap(), expected, "{file:?}");
    }
}

#[test]
fn a_list_that_could_be_misread_is_refused() {
    for (file, expected) in [
        ("1,Ann\n2,Bo", "line 1: \"1,Ann\" has several columns"),
        ("1, Ann\n2, Bo", "several columns"),
        ("Ann\nBo;7B", "line 2: \"Bo;7B\" has several columns"),
        ("first, last\nAnn, Ash", "line 1: \"first, last\" has several columns"),
        ("no|name\n1|Ann", "several columns"),
        ("Ann, F, Blue\nBo, M, Red", "several columns"),
        ("Ann, ann@example.org", "several columns"),
        ("\nFirst name\nAnn\nBo", "line 2: \"First name\" could be a heading or a name"),
        ("Ann\tAsh", "several columns"),
        ("first,last\nAnn,Ash", "several columns"),
        ("\"Ann\", \"Ash\"", "several columns"),
        ("player,name\n1,Ann", "line 1: the columns \"player\" and \"name\""),
        ("no,name\n1,Ash, Ann", "line 2: the row has more cells"),
        ("name\nAnn,7B", "line 2: the row has more cells"),
        ("Ann\nBo\nPlayer\nCy", "line 3: \"Player\" could be a heading or a name"),
        ("Ann\nPlayer\nCy", "line 2: \"Player\" could be a heading or a name"),
        ("A A\nB B\nC C\nD D\n\nStudents\nE E", "line 6: \"Students\" could be a heading"),
        ("A A\nB B\nC C\n\nStudents\nE E", "line 5: \"Students\" could be a heading"),
        ("Ann\nBo\nCy\n\nName\nDi", "line 5: \"Name\" could be a heading"),
        ("Class 4\nAnn\nName\nBo", "line 3: \"Name\" could be a heading"),
        ("name,score\nAnn,1\nTOTAL,1", "line 3: \"TOTAL\" looks like a row of totals"),
        ("no,name\n1,Ann\nTotal,1", "line 3: \"Total\" looks like a row of totals"),
        ("Ann\nBo\n\nTotal: 2", "line 4: \"Total: 2\" looks like a row of totals"),
        ("Entrants\nAnn\nBo", "line 1: \"Entrants\" could be a heading"),
        ("no,name\n1,Ann\n2,Bo\n3,Ann", "twice, at line 2 and line 4"),
    ] {
        check_refused(read_roster(file.as_bytes()), expected);
    }
}

#[test]
fn a_title_above_a_list_with_no_heading_is_never_called() {
    for (title, names) in [
        ("Chess club\n\n", "Ann\nBo\nCy"),
        ("Chess club,,\n,,\n", "Ann Ash\nBo Birch\nCy Cole"),
        ("Chess club\n\"\"\n", "Ann\nBo\nCy"),
        ("```text\n", "Ann\nBo\nCy"),
        ("Tigers\n\n", "Ann Ash\nBo Birch\nCy Cole"),
        ("Chess club\nSpring term\n\n", "Ann\nBo\nCy"),
        ("Year 5\nOak\n\n", "Ann Ash\nBo\nCy"),
        ("Class 4B\n", "Ann\nBo\nCy"),
        ("Friday:\n", "Ann\n\nBo\n\nCy"),
        ("Stub\n", "101\n102\n10-3"),
        ("# Tigers\n", "Ann\nBo\nCy"),
        ("Tigers\n======\n", "Ann\nBo\nCy"),
    ] {
        let first = title.split(['\n', ',']).next().unwrap();
        let message = format!("line 2: \"{first}\" looks like a title");
        check_refused(read_roster(format!("\n{title}{names}").as_bytes()), &message);
        let plain = read_roster(names.as_bytes()).unwrap();
        assert_eq!(plain.len(), 3);
        assert_eq!(read_roster(format!("{title}\nname\n{names}").as_bytes()).unwrap(), plain);
    }
    for names in [
        "Ann\n\nBo\nCy\nDi",
        "Ann Ash\n\nBo Birch\n\nCy Cole\n\nDi Dale",
        "Ann Ash\nBo Birch\n\nCy Cole\nDi Dale",
        "Table 1\nTable 2\nBar\nDoor",
        "R2D2\nBo\nCy\nDi",
        "name\nAgent 47\n\nBo\nCy\nDi",
    ] {
        assert_eq!(read_roster(names.as_bytes()).unwrap().len(), 4, "{names:?}");
    }
}
