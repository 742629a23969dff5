function test_the_largest_town_leads_the_table() {
	local towns = GSTownList();
	towns.Valuate(GSTown.GetPopulation);
	local largest = towns.Begin();
	Test.RunDays(1);
	Test.AssertEqual(Test.LeagueTables()[0].rows[0].text, GSTown.GetName(largest));
	Test.AssertEqual(Test.TownText(largest), "Number 1 of " + towns.Count() + " towns by population");
}

function test_the_table_shrinks_with_its_setting() {
	Test.RunDays(1);
	Test.SetParam("places", 3);
	Test.SaveAndReload();
	Test.RunDays(1);
	Test.AssertEqual(Test.LeagueTables().len(), 1);
	Test.AssertEqual(Test.LeagueTables()[0].rows.len(), 3);
}

function test_the_town_that_grew_most_makes_the_news() {
	Test.RunDays(1);
	GSTown.ExpandTown(5, 200);
	Test.RunMonths(16);
	Test.AssertContains(Test.News()[0].text, "Census of 1951: " + GSTown.GetName(5) + " grew most");
}
