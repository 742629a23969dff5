use super::*;

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Config, Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Config::read(&folder.path().join(name))
}

fn values<T: Clone>(list: &[Located<T>]) -> Vec<T> {
    list.iter().map(|item| item.value.clone()).collect()
}

fn assignments(list: &[Located<Assignment>]) -> Vec<String> {
    list.iter().map(|item| format!("{}={}", item.value.name, item.value.value)).collect()
}

/// A file as written on Unix, and as Notepad saves it.
fn as_saved(text: &str) -> [String; 2] {
    [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))]
}

#[test]
fn reads_every_key_of_coupler_toml() {
    let file = r#"
        scripts = ["Busy Bee", "../mine"]
        content = ["downloads"]
        share = ["TownGrowth"]
        deny = ["mine:Subsidies"]
        assume-defaults = true
        seed = 0x10
        [params."Busy Bee"]
        wait = 1_000
        debug = true
        [set]
        economy.town_growth_rate = 3
        "difficulty.max_loan" = -5
    "#;
    for text in as_saved(file) {
        let config = read("coupler.toml", text).unwrap();
        assert_eq!(values(&config.scripts), ["Busy Bee", "../mine"]);
        assert_eq!(values(&config.content), [config.folder.join("downloads")]);
        assert_eq!(values(&config.share), ["TownGrowth"]);
        assert_eq!(values(&config.deny), ["mine:Subsidies"]);
        assert_eq!((config.assume_defaults, config.seed), (true, Some(16)));
        assert_eq!(assignments(&config.params), ["Busy Bee.wait=1000", "Busy Bee.debug=true"]);
        assert_eq!(assignments(&config.set), ["economy.town_growth_rate=3", "difficulty.max_loan=-5"]);
        assert_eq!(config.params[1].place.as_ref().unwrap().line(), 10);
    }
}

#[test]
fn locates_mistakes_in_coupler_toml() {
    for (line, part) in [
        ("script = []", "did you mean `scripts`?"),
        ("assume_defaults = true", "did you mean `assume-defaults`?"),
        ("weather = 1", "the keys are"),
        ("scripts = \"one\"", "expected a list"),
        ("share = [1]", "expected a string"),
        ("seed = -1", "from 0 up"),
        ("set.a = 1.5", "expected a whole number"),
        ("params = 1", "expected a table"),
        ("grm = \"patch\"", "expected \"openttd\" or \"ttdpatch\""),
        ("newgrfs = [\"a.grf=one\"]", "`one` is not a number"),
        ("scripts = [", "bad-config"),
    ] {
        let error = read("coupler.toml", format!("# first\n{line}")).unwrap_err().to_string();
        assert!(error.contains(part) && error.contains("coupler.toml:2:"), "{error}");
    }
}

#[test]
fn reads_the_script_of_openttd_cfg() {
    let file = "[misc]\nlanguage = english.lng\n\n[game_scripts]\n\"Busy Bee v1.2\" = goals=5,wait=-1\n\n\
                [ai_players]\nnone = start_date=730\n[newgrf]\n\"F1250009|my sets\\firs.grf\" = 1 2\n";
    for text in as_saved(file) {
        let config = read("OPENTTD.CFG", text).unwrap();
        assert_eq!(values(&config.scripts), ["Busy Bee v1.2"]);
        assert_eq!(assignments(&config.params), ["Busy Bee v1.2.goals=5", "Busy Bee v1.2.wait=-1"]);
        let (grfid, parameters) = (Some([0xF1, 0x25, 0, 9]), Some(vec![1, 2]));
        let firs = Choice { name: "my sets\\firs.grf".into(), grfid, md5: None, parameters };
        assert_eq!(values(&config.newgrfs), [firs]);
        assert_eq!(config.new_game["misc.language"], "english.lng");
    }
    assert!(read("openttd.cfg", "[game_scripts]\nnone = \n").unwrap().scripts.is_empty());
}

#[test]
fn another_encoding_is_read_as_the_game_does_or_named() {
    let cfg = b"[network]\r\nclient_name = Ren\xe9\r\n[game_scripts]\r\nBee = \r\n";
    assert_eq!(values(&read("openttd.cfg", cfg).unwrap().scripts), ["Bee"]);
    for (name, bytes, parts) in [
        ("openttd.cfg", &b"\xff\xfe[\0a\0]\0"[..], ["it is UTF-16", "save it as UTF-8"]),
        ("coupler.toml", b"\xfe\xff\0#", ["it is UTF-16", "save it as UTF-8"]),
        ("coupler.toml", b"\n# caf\xe9", ["it is not UTF-8", "coupler.toml:2:6"]),
        ("coupler.toml", &vec![b' '; (4 << 20) + 1], ["coupler.toml", "limit of 4 MiB"]),
    ] {
        let error = read(name, bytes).unwrap_err().to_string();
        assert!(parts.iter().all(|part| error.contains(part)), "{error}");
    }
}
