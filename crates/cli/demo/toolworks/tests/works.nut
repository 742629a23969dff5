const TOOLWORKS = 0x43504C01;

// The quarry is 0, the works 1 and the trading post 2.
function First(number) {
	local industries = GSIndustryList();
	industries.Valuate(GSIndustry.GetIndustryType);
	industries.KeepValue(GSIndustryType.ResolveNewGRFID(TOOLWORKS, number));
	return industries.Begin();
}

function test_a_full_stock_is_refused() {
	local works = First(1);
	Test.Deliver({ cargo = "SAND", to_industry = works, amount = 1000 });
	Test.AssertEqual(GSIndustry.IsCargoAccepted(works, Test.Cargo("SAND")), GSIndustry.CAS_TEMP_REFUSED);
	Test.AssertEqual(GSIndustry.IsCargoAccepted(works, Test.Cargo("LIME")), GSIndustry.CAS_ACCEPTED);
}

function test_technology_comes_one_step_at_a_time() {
	local upgrade = function(to) { return GSIndustry.SendNewGRFTrigger(First(1), "upgrade", { technology = to }); };
	Test.AssertEqual([upgrade("automatic"), upgrade("electric"), upgrade("electric"), upgrade("automatic")], [false, true, false, true]);
}

function test_quarries_follow_a_cycle_of_their_own_until_a_script_speaks() {
	local quarry = First(0);
	Test.RunYears(2);
	Test.AssertEqual(GSIndustry.GetProductionLevel(quarry), 24, "1951 is a boom");
	GSController.SetNewGRFInfo("economy", { phase = "slump" });
	Test.RunYears(1);
	Test.AssertEqual(GSIndustry.GetProductionLevel(quarry), 12);
}
