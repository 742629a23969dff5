use std::fs;

use coupler_newgrf::nfo;

use super::*;

fn newgrf(id: &str, name: &str, (oldest, version): (u32, u32)) -> Vec<u8> {
    let source = format!(
        r#"* 14 "C" "INFO" "B" "VRSN" \w4 \d{version} "B" "MINV" \w4 \d{oldest} 00 00
           * 08 08 "{id}" "{name}" 00 00
           * 01 09 01 01  image 4 4 C6"#
    );
    nfo::assemble(&source).unwrap()
}

fn md5(bytes: &[u8]) -> [u8; 16] {
    GrfFile::parse("", bytes.into()).unwrap().md5()
}

/// Three versions of one set, of which one is in a tar, and two other sets.
fn installed() -> (tempfile::TempDir, NewGrfSearch) {
    let folder = tempfile::tempdir().unwrap();
    let mut tar = tar::Builder::new(Vec::new());
    let in_tar =
        [("Mines-2/Mines.GRF", newgrf("MINE", "Deep Mines 2", (1, 2))), ("Mines-2/._Mines.GRF", vec![1])];
    for (name, bytes) in in_tar {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    for (path, bytes) in [
        ("old/mines.grf", newgrf("MINE", "Deep Mines 1", (1, 1))),
        ("renamed.grf", newgrf("MINE", "Deep Mines 3", (3, 3))),
        ("4d494e45-Mines-2.tar", tar.into_inner().unwrap()),
        ("a/farms.grf", newgrf("FRM1", "Farms", (0, 0))),
        ("b/farms.grf", newgrf("FRM2", "Other farms", (0, 0))),
        ("broken.grf", newgrf("BRKN", "Broken", (0, 0))[..40].to_vec()),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let search = NewGrfSearch::only(vec![folder.path().into()]);
    (folder, search)
}

#[test]
fn finds_a_newgrf_by_each_of_its_names() {
    let (folder, search) = installed();
    let first = md5_text(md5(&newgrf("MINE", "Deep Mines 1", (1, 1))));
    let unknown = "0".repeat(32);
    for (name, found) in [
        ("old", "old/mines.grf"),
        ("4d494e45-Mines-2.tar", "Mines-2/Mines.GRF"),
        ("4d494e45-Mines-2.tar/mines-2/mines.grf", "Mines-2/Mines.GRF"),
        ("4D494E45-mines-2", "Mines-2/Mines.GRF"),
        ("mines", "Mines-2/Mines.GRF"),
        ("OLD\\Mines.grf", "old/mines.grf"),
        ("C:\\Users\\me\\Documents\\OpenTTD\\newgrf\\renamed.grf", "renamed.grf"),
        ("4d494e45", "renamed.grf"),
        ("deep mines 1", "old/mines.grf"),
        ("Deep Mines", "renamed.grf"),
        (&format!("4D494E45|{first}|mines-2\\mines.grf"), "old/mines.grf"),
        (&format!("4D494E45|{unknown}|mines-2\\mines.grf"), "Mines-2/Mines.GRF"),
        (&format!("4D494E45|{unknown}|gone.grf"), "renamed.grf"),
    ] {
        let stored = search.find(&Choice::parse(name).unwrap(), folder.path()).unwrap();
        // A file system that ignores letter case finds a path as it is typed.
        let location = stored.location.to_lowercase();
        assert!(Path::new(&location).ends_with(found.to_lowercase()), "{name} gave {location}");
        assert_eq!(GrfFile::parse("", stored.read().unwrap()).unwrap().id.0, *b"MINE");
    }
}

#[test]
fn says_why_a_name_picks_no_single_file() {
    let (folder, search) = installed();
    for (name, part) in [
        ("farms", "could mean 2 NewGRFs"),
        ("renamde", "did you mean `renamed`?"),
        ("42524B4E|broken2.grf", "broken2.grf (GRFID 42524B4E)"),
        ("4d494e45-Mines-2.tar/other.grf", "holds no .grf file"),
        ("", "cannot find"),
    ] {
        let error = search.find(&Choice::parse(name).unwrap(), folder.path()).unwrap_err().to_string();
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn finds_a_savegames_newgrf_or_a_version_that_can_load_it() {
    let (_folder, search) = installed();
    let find = |id: &[u8; 4], md5, version, filename| {
        search.find_recorded(Recorded { id: GrfId(*id), md5, version, filename }, Vec::new())
    };
    let first = md5(&newgrf("MINE", "Deep Mines 1", (1, 1)));
    assert!(find(b"MINE", first, 1, "elsewhere.grf").unwrap().location.ends_with("mines.grf"));
    assert!(find(b"MINE", [0; 16], 1, "mines.grf").unwrap().location.ends_with("Mines.GRF"));
    let error = find(b"MINE", [0; 16], 4, "mines.grf").unwrap_err().to_string();
    assert!(
        error.contains("mines.grf (GRFID 4D494E45, version 4") && error.contains("is version 3"),
        "{error}"
    );
    let error = find(b"BRKN", [0; 16], 0, "broken.grf").unwrap_err().to_string();
    assert!(error.contains("broken.grf: sprite 1, offset 24"), "{error}");
}

#[test]
fn reads_parameters_as_the_game_does() {
    let parameters = |text| Choice::parse(text).map(|choice| (choice.name, choice.parameters));
    assert_eq!(parameters("a.grf").unwrap(), ("a.grf".into(), None));
    assert_eq!(parameters("a.grf=").unwrap(), ("a.grf".into(), Some(vec![])));
    assert_eq!(
        parameters("a = 0 12,0x1F, 010 -1").unwrap(),
        ("a".into(), Some(vec![0, 12, 31, 8, u32::MAX]))
    );
    assert_eq!(parameters("x=y/a.grf").unwrap(), ("x=y/a.grf".into(), None));
    assert!(parameters("a.grf=1 two").unwrap_err().message.contains("`two`"));
    assert!(parameters("a.grf=4294967296").is_err());
    assert!(Choice::parse(&format!("a.grf={}", "1 ".repeat(129))).is_err());
}
