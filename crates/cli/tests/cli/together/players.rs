//! What needs a player's action or a look at the world, through the host's own interface.

use coupler_content::{Package, Search};
use coupler_diagnostics::Diagnostic;
use coupler_host::{Length, LogLine, Selection, Session, Sink, Verdict, check};
use coupler_world::boards::{Command, Selection as Picked, SignCommand, Site};
use coupler_world::economy::flows::Delivery;
use coupler_world::economy::{self, flows};
use coupler_world::{CargoId, CompanyId, IndustryId, Issuer, ScriptId, TileIndex, TownId, World};

use super::{BOTH, pair};
use crate::support::{Sandbox, info, main};

const PLAYER: Issuer = Issuer { script: None, company: Some(CompanyId(0)) };

#[derive(Default)]
struct Logs([Vec<String>; 2]);

impl Sink for Logs {
    fn log(&mut self, line: LogLine<'_>) {
        // A bundle is one script, and marks its members' lines.
        let marked = ["[ALPH] ", "[BETA] "]
            .iter()
            .zip(0..)
            .find_map(|(mark, at)| Some((at, line.text.strip_prefix(mark)?)));
        let (script, text) = marked.unwrap_or((line.script, line.text));
        self.0[script].push(text.to_owned());
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        panic!("{diagnostic}");
    }
}

/// With the folder that a bundle lies in.
struct Game(Session, Option<Sandbox>);

impl Game {
    fn of_files(mains: [String; 2]) -> Game {
        let package = |(name, main): (&str, String)| {
            Package::from_memory(
                name,
                &[("info.nut", info(name, "").as_bytes()), ("main.nut", main.as_bytes())],
            )
        };
        let packages = ["alpha", "beta"].into_iter().zip(mains).map(package).collect();
        let world = World::builtin();
        let checked = check(&Selection { packages, ..Selection::default() }, Search::of(Vec::new()), &world);
        assert_eq!(checked.verdict, Verdict::Fine, "{:?}", checked.diagnostics);
        Game(checked.start(world, 1), None)
    }

    fn new(alpha: &str, beta: &str) -> Game {
        Game::of_files([main(alpha), main(beta)])
    }

    fn bundled(alpha: &str, beta: &str) -> Game {
        let sandbox = pair(alpha, beta);
        sandbox.run(&format!("bundle {BOTH} -o bundle")).exits(0);
        let scripts = vec![sandbox.path().join("bundle").to_str().unwrap().to_owned()];
        let world = World::builtin();
        let checked = check(&Selection { scripts, ..Selection::default() }, Search::of(Vec::new()), &world);
        assert_eq!(checked.verdict, Verdict::Fine, "{:?}", checked.diagnostics);
        Game(checked.start(world, 1), Some(sandbox))
    }

    fn both_ways(alpha: &str, beta: &str) -> [Game; 2] {
        [Game::new(alpha, beta), Game::bundled(alpha, beta)]
    }

    /// Runs 20 ticks, and returns what each script logged in them.
    fn run(&mut self) -> [Vec<String>; 2] {
        let mut logs = Logs::default();
        assert_eq!(self.0.run(Length::Ticks(20), &mut logs), Verdict::Fine);
        logs.0
    }

    fn accepts(&mut self, issuer: Issuer, command: Command) -> bool {
        self.0.apply(issuer, &coupler_world::Command::Board(command)).is_ok()
    }
}

/// Code that logs `what` for each event of a class, for good.
fn on_event(class: &str, what: &str) -> String {
    format!(
        "while (true) {{ Sleep(1); local event = GSEventController.GetNextEvent();
             if (event != null) {{ event = {class}.Convert(event); print({what}); }} }}"
    )
}

#[test]
fn question_ids_are_per_script_and_answers_go_to_the_asker() {
    let ask = "GSGoal.Question(0, 0, \"Well?\", GSGoal.QT_QUESTION, GSGoal.BUTTON_YES + GSGoal.BUTTON_NO);
               GSGoal.Question(1, 0, \"And?\", GSGoal.QT_QUESTION, GSGoal.BUTTON_YES);";
    let listen = on_event(
        "GSEventGoalQuestionAnswer",
        "event.GetUniqueID() + \" \" + event.GetCompany() + \" \" + event.GetButton()",
    );
    for mut game in
        Game::both_ways(&format!("{ask} {listen}"), &format!("{ask} GSGoal.CloseQuestion(1); {listen}"))
    {
        game.run();
        let is_bundle = game.1.is_some();
        let mut answer = |script, id: u16, button| {
            // In a bundle, beta's questions have the numbers that alpha has left, from the top.
            let (script, id) =
                if is_bundle { (0, if script == 1 { u16::MAX - id } else { id }) } else { (script, id) };
            game.accepts(PLAYER, Command::Answer { script: ScriptId(script), id, button })
        };
        let (no, yes) = (4, 8);
        assert!(answer(1, 0, no) && answer(0, 1, yes));
        assert!(!answer(1, 0, no), "it is answered");
        assert!(!answer(1, 1, yes), "it is closed");
        assert!(!answer(0, 0, 1), "it has no such button");
        assert_eq!(game.run(), [["1 0 8"], ["0 0 4"]]);
    }
}

#[test]
fn button_clicks_go_to_the_owner_of_the_page() {
    let button =
        |kind| format!("GSStoryPage.NewElement(GSStoryPage.New(0, null), GSStoryPage.{kind}, 0, \"Go\");");
    let ids = "event.GetCompanyID() + \" \" + event.GetStoryPageID() + \" \" + event.GetElementID()";
    for mut game in Game::both_ways(
        &(button("SPET_BUTTON_PUSH") + &on_event("GSEventStoryPageButtonClick", ids)),
        &(button("SPET_BUTTON_TILE")
            + &on_event("GSEventStoryPageTileSelect", &format!("{ids} + \" \" + event.GetTile()"))),
    ) {
        game.run();
        let mut click = |element, selection| game.accepts(PLAYER, Command::Click { element, selection });
        assert!(click(0, Picked::Nothing) && click(1, Picked::Tile(TileIndex(1000))));
        assert!(!click(1, Picked::Nothing), "it needs a tile");
        assert_eq!(game.run(), [["0 0 0"], ["0 1 1 1000"]]);
    }
}

#[test]
fn a_players_sign_is_visible_to_all() {
    let look =
        "local mode = GSCompanyMode(0); foreach (sign, _ in GSSignList()) print(GSSign.GetName(sign));";
    for mut game in Game::both_ways(look, look) {
        assert!(game.accepts(PLAYER, Command::Sign(SignCommand::Build(TileIndex(1000), "Mine".into()))));
        assert_eq!(game.run(), [["Mine"], ["Mine"]]);
    }
}

#[test]
fn reading_or_stopping_a_monitor_leaves_the_others_alone() {
    let read = "print(GSCargoMonitor.GetTownDeliveryAmount(0, 2, 1, true));";
    for mut game in Game::both_ways(
        &format!("{read} Sleep(25); {read} GSCargoMonitor.StopAllMonitoring(); Sleep(20); {read}"),
        &format!("{read} Sleep(45); {read} {read}"),
    ) {
        let deliver = |game: &mut Game, amount| {
            let (company, cargo, to) = (CompanyId(0), CargoId(2), Site::Town(TownId(1)));
            let delivery =
                flows::Command::Deliver(Delivery { company, cargo, from: None, to, amount, days: None });
            game.0
                .apply(Issuer::USER, &coupler_world::Command::Economy(economy::Command::Flow(delivery)))
                .unwrap();
        };
        assert_eq!(game.run(), [["0"], ["0"]]);
        deliver(&mut game, 30);
        assert_eq!(game.run(), [vec!["30"], vec![]]);
        deliver(&mut game, 12);
        assert_eq!(game.run(), [vec!["0"], vec!["42", "0"]]);
    }
}

#[test]
fn town_and_industry_texts_are_one_per_script_in_load_order() {
    let set = |text| format!("GSTown.SetText(0, {text}); GSIndustry.SetText(0, {text});");
    let mut game = Game::new(
        &format!("Sleep(5); {} {} Sleep(20); {}", set("\"old\""), set("\"first\""), set("null")),
        &set("\"second\""),
    );
    for expected in [&["first", "second"][..], &["second"]] {
        game.run();
        let economy = game.0.world().economy();
        for notes in [
            &economy.towns().get(TownId(0)).unwrap().notes,
            &economy.industries().get(IndustryId(0)).unwrap().notes,
        ] {
            assert_eq!(game.0.render_notes(notes), expected);
        }
    }
}

#[test]
fn the_boards_survive_serialising() {
    let fill = "GSGoal.New(0, \"goal\", GSGoal.GT_TOWN, 1); GSStoryPage.NewElement(GSStoryPage.New(0, \"page\"), 0, 0, \"text\");
                GSGoal.Question(0, 0, \"Well?\", 0, 1); GSSign.BuildSign(1000, \"sign\"); GSAdmin.Send({ up = [true] });
                GSCargoMonitor.GetTownPickupAmount(0, 0, 0, true); GSGame.Pause();";
    let mut game = Game::new(fill, fill);
    game.run();
    let boards = game.0.world().boards();
    assert_eq!(
        boards.admin_messages.of(ScriptId(1)).map(|(_, json)| json).collect::<Vec<_>>(),
        [r#"{"up":[true]}"#]
    );
    let copy: coupler_world::boards::Boards =
        serde_json::from_str(&serde_json::to_string(boards).unwrap()).unwrap();
    assert_eq!(&copy, boards);
}
