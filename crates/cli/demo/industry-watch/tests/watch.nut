// The page's entries, after the first year.
function Entries() {
	Test.RunYears(1);
	Test.RunDays(10);
	Test.AssertEqual(Test.Pages()[0].title, "Cargo left behind in 1950");
	return Test.Pages()[0].elements;
}

function test_the_page_leads_to_an_industry_that_says_the_same() {
	local entry = Entries()[0];
	local industry = GSIndustry.GetIndustryID(entry.reference);
	Test.AssertContains(entry.text, GSIndustry.GetName(industry));
	Test.AssertContains(Test.IndustryText(industry), "found no carrier in 1950");
}

function test_cargo_that_is_carried_is_not_listed() {
	local coal = Test.Cargo("COAL");
	local plant = GSIndustryList_CargoAccepting(coal).Begin();
	foreach (mine, _ in GSIndustryList_CargoProducing(coal)) {
		Test.StartFlow({cargo = coal, from_industry = mine, to_industry = plant, amount = 1000});
	}
	foreach (entry in Entries()) Test.Assert(entry.text.find("coal") == null, entry.text);
}
