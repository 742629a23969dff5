function SmallestTown() {
	local towns = GSTownList();
	towns.Valuate(GSTown.GetPopulation);
	towns.Sort(GSList.SORT_BY_VALUE, GSList.SORT_ASCENDING);
	return towns.Begin();
}

function test_the_smallest_towns_get_goals_and_grow() {
	local town = SmallestTown();
	local target = GSTown.GetPopulation(town) + 200;
	Test.RunDays(1);
	Test.AssertEqual(Test.Goals().len(), 3);
	Test.AssertEqual(Test.Goals()[0].text, GSTown.GetName(town) + " is to reach " + target + " inhabitants");
	Test.AssertEqual(GSTown.GetGrowthRate(town), 20);
}

function test_a_town_that_reaches_its_target_makes_the_news() {
	local town = SmallestTown();
	Test.SetParam("towns", 1);
	Test.SetParam("gain", 50);
	Test.SetParam("days", 1);
	Test.RunUntil(function() { return Test.News().len() > 0; }, 365);
	Test.AssertContains(Test.News()[0].text, GSTown.GetName(town) + " completes its growth plan");
}

function test_the_plan_survives_a_reload() {
	Test.RunDays(1);
	Test.SaveAndReload();
	Test.RunDays(1);
	Test.AssertContains(Test.Log(), "Resumed with 3 towns in the plan");
	Test.AssertEqual(Test.Goals().len(), 3);
}
