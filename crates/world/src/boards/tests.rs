use super::{Command, Direction, GoalCommand, Monitor, Site, Target};
use crate::{CargoId, CompanyId, ErrorCode, IndustryId, Issuer, Refusal, ScriptId, Text, TownId, World};

fn apply(world: &mut World, script: u16, command: Command) -> Result<Option<u32>, Refusal> {
    let outcome = world.apply(Issuer::deity(ScriptId(script)), &crate::Command::Board(command));
    outcome.map(|outcome| outcome.new_id)
}

fn new_goal(text: &Text) -> Command {
    Command::Goal(GoalCommand::Create { company: None, text: text.clone(), destination: Target::None })
}

#[test]
fn the_world_itself_refuses_a_command_on_anothers_goal() {
    let mut world = World::builtin();
    assert_eq!(apply(&mut world, 0, new_goal(&Text::Raw("a".into()))), Ok(Some(0)));
    let remove = Command::Goal(GoalCommand::Remove(0));
    assert_eq!(apply(&mut world, 1, remove.clone()), Err(ErrorCode::Unknown.into()));
    assert_eq!(apply(&mut world, 0, remove), Ok(None));
}

#[test]
fn the_quota_counts_what_one_script_keeps_not_what_it_sends() {
    let (mut world, mebibyte) = (World::builtin(), Text::Raw("x".repeat(1 << 20)));
    apply(&mut world, 0, new_goal(&mebibyte)).unwrap();
    for _ in 0..100 {
        apply(&mut world, 0, Command::Goal(GoalCommand::SetText(0, mebibyte.clone()))).unwrap();
    }
    let accepted = (0..100).take_while(|_| apply(&mut world, 0, new_goal(&mebibyte)).is_ok()).count();
    assert!((64..=73).contains(&accepted), "{accepted}");
    assert!(apply(&mut world, 1, new_goal(&mebibyte)).is_ok());
}

#[test]
fn saved_monitors_go_to_the_heir() {
    let monitor = |direction, company, cargo, site| {
        (Monitor { direction, company: CompanyId(company), cargo: CargoId(cargo), site }, 0)
    };
    let saved = [
        monitor(Direction::Pickup, 3, 1, Site::Industry(IndustryId(2))),
        monitor(Direction::Delivery, 0, 2, Site::Town(TownId(1))),
    ];
    for version in [13, 14, 15] {
        let path = format!("{}/../../tests/saves/boards_{version}.sav", env!("CARGO_MANIFEST_DIR"));
        let mut world = World::load(&path, &std::fs::read(&path).unwrap()).unwrap();
        apply(&mut world, 1, Command::Inherit).unwrap();
        let monitors = |script| world.boards().monitors.of(ScriptId(script)).collect::<Vec<_>>();
        // 15 does not watch a company that does not exist.
        assert_eq!(monitors(1), saved[usize::from(version == 15)..], "{version}");
        assert_eq!(monitors(0), []);
    }
}

#[test]
fn town_and_industry_texts_count_towards_the_quota() {
    use crate::economy::Command::{SetIndustryText, SetTownText};
    let (mut world, text) = (World::builtin(), Some(Text::Raw("x".repeat(2 << 20))));
    let write = |world: &mut World, script, command| {
        world.apply(Issuer::deity(ScriptId(script)), &crate::Command::Economy(command)).map(drop)
    };
    let for_town = |town, text: &Option<Text>| SetTownText { town: TownId(town), text: text.clone() };
    (0..20).chain([0; 40]).for_each(|town| write(&mut world, 0, for_town(town, &text)).unwrap());
    let for_industry = |id| SetIndustryText { industry: IndustryId(id), text: text.clone() };
    let accepted = (0..50).take_while(|&id| write(&mut world, 0, for_industry(id)).is_ok()).count();
    assert!((13..=18).contains(&accepted), "{accepted}");
    assert!(matches!(apply(&mut world, 0, new_goal(&Text::Raw("x".into()))), Err(Refusal::Unsupported(_))));
    assert_eq!(write(&mut world, 0, for_town(0, &None)), Ok(()), "clearing stays possible");
    assert_eq!(write(&mut world, 1, for_town(0, &text)), Ok(()));
}
