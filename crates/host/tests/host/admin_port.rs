//! Messages from the admin port. The game has one only on a network, so it cannot be asked.

use coupler_host::Length;

use crate::support::*;

const READER: &str = "
    local Show = function(value, Show) {
        local parts = \"\";
        if (typeof value == \"array\") foreach (item in value) parts += Show(item, Show) + \",\";
        else if (typeof value == \"table\") foreach (key, item in value) parts += key + \":\" + Show(item, Show);
        else if (value != null) parts += value;
        return typeof value + \"(\" + parts + \")\";
    }
    while (true) {
        while (GSEventController.IsEventWaiting()) {
            local event = GSEventController.GetNextEvent();
            if (event.GetEventType() == GSEvent.ET_ADMIN_PORT) print(Show(GSEventAdminPort.Convert(event).GetObject(), Show));
        }
        Sleep(1);
    }";

fn read(json: &str) -> Vec<String> {
    let mut run = Run::ticks(&[script("A", &starting(READER))], 0);
    run.session.send_from_admin_port(json);
    run.session.run(Length::Ticks(1), &mut run.record);
    run.record.lines.iter().map(|line| line.trim_start_matches("1 A ").to_owned()).collect()
}

#[test]
fn an_object_becomes_a_table() {
    assert_eq!(
        read(r#"{"all": [1, -2, 18446744073709551615, true, null, "\u00e9", {"inner": []}]}"#),
        [
            "table(all:array(integer(1),integer(-2),integer(-1),bool(true),null(),string(é),table(inner:array()),))"
        ]
    );
}

#[test]
fn anything_else_is_null_with_an_error_in_the_log() {
    let too_deep = "{\"a\":".repeat(10_000);
    for json in ["[1]", "", "{\"a\": ", &too_deep] {
        assert_eq!(
            read(json),
            ["The root element in the JSON data from AdminPort has to be an object.", "null()"]
        );
    }
    assert_eq!(read(r#"{"a": [0.5]}"#), ["Received invalid JSON data from AdminPort.", "null()"]);
}

#[test]
fn every_game_script_gets_it_and_no_ai() {
    let main = starting("print(AIEventController.IsEventWaiting());").replace("GS", "AI");
    let ai = package("C", &[("info.nut", &info("C", "").replace("GS", "AI")), ("main.nut", &main)]);
    let mut run = Run::ticks(&[ai, script("A", &starting(READER)), script("B", &starting(READER))], 0);
    run.session.send_from_admin_port("{}");
    run.session.run(Length::Ticks(4), &mut run.record);
    assert_eq!(run.record.lines, ["1 A table()", "1 B table()", "4 C false"]);
}
