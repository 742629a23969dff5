function Works() {
	local works = GSIndustryList();
	works.Valuate(GSIndustry.GetIndustryType);
	works.KeepValue(GSIndustryType.ResolveNewGRFID(0x43504C01, 1));
	return works.Begin();
}

function Status() { return GSIndustry.GetNewGRFInfo(Works(), "status", {}); }

function test_a_boom_reaches_the_works() {
	Test.SetParam("months", 1);
	Test.RunDays(10);
	Test.AssertEqual(Status().overtime, false);
	Test.RunDays(30);
	Test.AssertEqual(GSController.GetNewGRFInfo("economy"), { phase = "boom" });
	Test.AssertEqual(Status().overtime, true);
	Test.SaveAndReload();
	Test.AssertEqual(Status().overtime, true);
}

function test_a_works_shows_its_efficiency() {
	Test.RunDays(1);
	Test.AssertContains(Test.IndustryText(Works()), "Efficiency 40%");
}

function test_meeting_the_goal_upgrades_a_works() {
	Test.RunDays(1);
	Test.AssertContains(Test.Goals()[0].text, "make 1,000 crates of tools, to reach up to 85% efficiency");
	Test.RunUntil(function() { return Status().technology == "electric"; }, 600);
	Test.Assert(Status().tools >= 1000);
	Test.AssertEqual(Status().efficiency, 55);
}
