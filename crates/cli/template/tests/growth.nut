// `coupler test` runs each test_ function in a fresh world. OpenTTD itself ignores this folder.

function test_growth() {
	Test.RunDays(2);
	Test.Deliver({company = 0, cargo = "PASS", to_town = 0, amount = 150});
	Test.RunDays(2);
	Test.AssertEqual(GSTown.GetGrowthRate(0), 5);
}

function test_passengers_are_remembered_across_a_reload() {
	Test.RunDays(2);
	Test.Deliver({company = 0, cargo = "PASS", to_town = 0, amount = 60});
	Test.RunDays(2);
	Test.SaveAndReload();
	Test.Deliver({company = 0, cargo = "PASS", to_town = 0, amount = 39});
	Test.RunDays(2);
	Test.AssertEqual(Test.TownText(0), "1 more passenger until the town grows quickly");
}
