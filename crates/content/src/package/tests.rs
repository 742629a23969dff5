use std::fs;

use super::*;
use crate::Search;

const FILES: [(&str, &[u8]); 4] = [
    ("Info.nut", b"info"),
    ("main.nut", b"main"),
    ("Sub/Über.NUT", b"inner"),
    ("lang/english.txt", b"STR_A :a"),
];

fn write_folder(root: &Path) {
    for (name, bytes) in FILES {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), bytes).unwrap();
    }
}

fn write_tar(file: &Path, prefix: &str) {
    let mut tar = tar::Builder::new(fs::File::create(file).unwrap());
    for (name, bytes) in FILES {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, format!("{prefix}{name}"), bytes).unwrap();
    }
    tar.finish().unwrap();
}

#[test]
fn every_store_reads_alike() {
    let dir = tempfile::tempdir().unwrap();
    let at = |name| dir.path().join(name);
    write_folder(&at("outer/inner"));
    fs::write(at("outer/secret.nut"), "secret").unwrap();
    write_tar(&at("flat.tar"), "");
    write_tar(&at("nested.TAR"), "./Ünter-1/src/");
    let opened = ["outer", "outer/inner", "outer/inner/Info.nut", "flat.tar", "nested.TAR"]
        .map(|name| Package::open(&at(name)).unwrap());
    for package in opened.into_iter().chain([Package::from_memory("built-in", &FILES)]) {
        assert_eq!(package.read(package.entry()).unwrap().bytes, b"info");
        let inner = package.read("sub\\über.nut").unwrap();
        assert_eq!((inner.path.as_str(), inner.bytes.as_slice()), ("Sub/Über.NUT", &b"inner"[..]));
        assert_eq!(inner.name, format!("{}/Sub/Über.NUT", package.location()));
        assert_eq!(package.find_beside(&inner.path, ".././MAIN.nut").unwrap(), "main.nut");
        assert_eq!(package.list("LANG"), ["lang/english.txt"]);
        assert_eq!(package.files(), ["Info.nut", "lang/english.txt", "main.nut", "Sub/Über.NUT"]);
        assert_eq!(package.list(""), ["Info.nut", "main.nut"]);
        for missing in ["sub", "", "nothing.nut", "main.nut/x", "C:\\main.nut"] {
            assert!(matches!(package.read(missing), Err(ReadError::Missing)), "{package:?} {missing}");
        }
        for outside in ["../secret.nut", "sub\\..\\..\\secret.nut"] {
            assert!(matches!(package.read(outside), Err(ReadError::Outside)), "{package:?} {outside}");
        }
    }
}

#[cfg(unix)]
#[test]
fn links_neither_leave_a_package_nor_trap_a_search() {
    let dir = tempfile::tempdir().unwrap();
    let script = dir.path().join("script");
    write_folder(&script);
    fs::write(dir.path().join("secret.nut"), "secret").unwrap();
    std::os::unix::fs::symlink("../secret.nut", script.join("link.nut")).unwrap();
    std::os::unix::fs::symlink("..", script.join("loop")).unwrap();
    std::os::unix::fs::symlink("../absent.nut", script.join("dangling.nut")).unwrap();
    std::os::unix::fs::symlink("main.nut", script.join("inside.nut")).unwrap();
    let package = Package::open(&script).unwrap();
    // The answer must not tell what is there.
    for path in ["link.nut", "dangling.nut", "loop/secret.nut", "loop/absent.nut", "loop/script/main.nut"] {
        assert!(matches!(package.read(path), Err(ReadError::Outside)), "{path}");
    }
    assert_eq!(package.read("inside.nut").unwrap().bytes, b"main");
    assert_eq!(Search::only(vec![dir.path().to_owned()]).scripts().count(), 1);
}

#[test]
fn refuses_a_file_past_the_size_limit() {
    let dir = tempfile::tempdir().unwrap();
    write_folder(dir.path());
    fs::File::create(dir.path().join("big.nut")).unwrap().set_len(MAX_FILE_SIZE + 1).unwrap();
    assert!(matches!(Package::open(dir.path()).unwrap().read("big.nut"), Err(ReadError::TooLarge)));
}

#[test]
fn says_why_a_path_is_no_script() {
    let dir = tempfile::tempdir().unwrap();
    let at = |name| dir.path().join(name);
    fs::create_dir(at("empty")).unwrap();
    write_folder(&at("two/a"));
    write_folder(&at("two/b"));
    fs::write(at("text.tar"), "not a tar ".repeat(100)).unwrap();
    write_tar(&at("cut.tar"), "");
    fs::File::options().write(true).open(at("cut.tar")).unwrap().set_len(1538).unwrap();
    for (name, code) in [
        ("empty", "not-a-script"),
        ("two", "ambiguous-script"),
        ("text.tar", "bad-archive"),
        ("cut.tar", "bad-archive"),
        ("absent", "unreadable-input"),
    ] {
        assert_eq!(Package::open(&at(name)).unwrap_err().code, code, "{name}");
    }
}

#[test]
fn searches_folders_in_order_and_survives_a_damaged_tar() {
    let dir = tempfile::tempdir().unwrap();
    let at = |name| dir.path().join(name);
    write_folder(&at("z/deep/down/first"));
    fs::create_dir_all(at("a/library/util")).unwrap();
    fs::write(at("a/library/util/LIBRARY.nut"), "").unwrap();
    fs::write(at("a/broken.tar"), [1; 600]).unwrap();
    write_tar(&at("a/1234-Second-2.tar"), "second/");

    let search = Search::only(vec![at("z"), at("a"), at("z/deep")]);
    assert_eq!(search.scripts().map(Package::folder_name).collect::<Vec<_>>(), ["first", "second"]);
    assert_eq!(search.libraries().map(Package::folder_name).collect::<Vec<_>>(), ["util"]);
    assert!(search.scripts().last().unwrap().is_stored_as("1234-second-2.tar"));
    assert_eq!(search.problems().iter().map(|problem| problem.code).collect::<Vec<_>>(), ["bad-archive"]);
}
