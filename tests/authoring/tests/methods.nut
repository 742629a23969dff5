function LastLine() { return Test.Log("Clerk").top(); }

function test_time_passes_only_when_asked() {
	local start = GSDate.GetCurrentDate();
	Test.AssertEqual(Test.Log(), []);
	Test.RunDays(0);
	Test.RunMonths(0);
	Test.AssertEqual(GSController.GetTick(), 0);
	Test.RunDays(2);
	Test.AssertEqual([GSController.GetTick(), GSDate.GetCurrentDate() - start], [148, 2]);
	GSController.Sleep(10);
	Test.RunTicks(5);
	Test.AssertEqual(GSController.GetTick(), 163);
	Test.RunMonths(2);
	Test.AssertEqual(GSDate.GetCurrentDate(), GSDate.GetDate(1950, 3, 3));
	Test.AssertEqual(Test.RunUntil(function() { return GSDate.GetDayOfMonth(GSDate.GetCurrentDate()) == 7; }, 4), 4);
}

function test_the_api_sees_what_every_script_has_put_up() {
	Test.RunDays(1);
	Test.AssertEqual([GSGoal.IsCompleted(0), GSGoal.IsCompleted(1), GSGoal.IsValidGoal(2)], [false, true, false]);
	Test.AssertEqual(GSStoryPageList(GSCompany.COMPANY_INVALID).Count(), 1);
	Test.AssertEqual(GSSign.GetName(GSSignList().Begin()), "Notice");
}

function test_texts_are_rendered() {
	Test.RunDays(1);
	local goal = {
		id = 0, company = 0, text = "Serve " + GSTown.GetName(0), progress = null, completed = false,
		type = GSGoal.GT_TOWN, destination = 0,
	};
	Test.AssertEqual(Test.Goals("CLRK"), [goal]);
	Test.AssertEqual(Test.Goals().len(), 2);
	Test.AssertEqual(Test.TownText(0), "from the clerk\nfrom the crier");
	Test.AssertEqual(Test.IndustryText(0), "");
}

function test_logs_are_by_script() {
	print("not a script's");
	Test.RunDays(1);
	Test.AssertEqual(Test.Log("crier"), ["hear ye"]);
	Test.AssertEqual(Test.Log(), ["start 1 at level 2", "hear ye", "founded 0"]);
}

function test_commands_need_no_capability_and_take_no_time() {
	Test.Assert(GSTown.SetGrowthRate(0, 9));
	Test.AssertEqual([GSTown.GetGrowthRate(0), GSController.GetTick()], [9, 0]);
}

function test_companies_come_and_go() {
	Test.RunDays(1);
	local company = Test.AddCompany();
	Test.RunTicks(1);
	Test.AssertEqual(LastLine(), "founded " + company);
	Test.Bankrupt(0);
	Test.RunTicks(1);
	Test.AssertEqual(LastLine(), "bankrupt 0");
	Test.AssertEqual(GSCompany.ResolveCompanyID(0), GSCompany.COMPANY_INVALID);
	Test.AssertEqual(GSEventController.GetNextEvent().GetEventType(), GSEvent.ET_COMPANY_NEW);
}

function test_questions_are_answered() {
	Test.RunDays(1);
	Test.AssertEqual(Test.Questions()[0].text, "Level 2?");
	Test.Answer({button = GSGoal.BUTTON_NO});
	Test.RunTicks(1);
	Test.AssertEqual([LastLine(), Test.Questions()], ["answered " + GSGoal.BUTTON_NO, []]);
}

function test_buttons_are_clicked() {
	Test.RunDays(1);
	local page = Test.Pages()[0];
	Test.AssertEqual([page.title, page.elements[1].text], ["Desk", "Pick"]);
	Test.AssertEqual(page.elements[1].type, GSStoryPage.SPET_BUTTON_TILE);
	Test.Click({element = page.elements[0].id});
	Test.Click({element = page.elements[1].id, tile = 1000});
	Test.RunTicks(1);
	Test.AssertEqual(Test.Log("Clerk").slice(-2), ["pushed", "picked 1000"]);
}

function test_the_admin_port_goes_both_ways() {
	Test.SendAdmin({list = [1, "two", null], flag = true});
	Test.SendAdmin("{\"raw\": 1}");
	Test.RunDays(1);
	Test.AssertEqual(Test.AdminMessages(), [{echo = {list = [1, "two", null], flag = true}}, {echo = {raw = 1}}]);
}

function test_a_reload_keeps_data_settings_and_goals() {
	Test.SetParam("level", 5);
	Test.RunDays(1);
	Test.SaveAndReload();
	Test.RunTicks(1);
	Test.AssertEqual(Test.Log("Clerk"), ["start 1 at level 5", "founded 0", "start 2 at level 5"]);
	Test.AssertEqual(Test.Goals("Clerk")[0].text, "Serve " + GSTown.GetName(0));
}

function test_a_delivery_reaches_the_monitors_and_is_paid() {
	local passengers = Test.Cargo("PASS"), money = GSCompany.GetBankBalance(0);
	GSCargoMonitor.GetTownDeliveryAmount(0, passengers, 0, true);
	Test.Deliver({cargo = passengers, from_town = 1, to_town = 0, amount = 40});
	Test.AssertEqual(GSCargoMonitor.GetTownDeliveryAmount(0, passengers, 0, true), 40);
	Test.Assert(GSCompany.GetBankBalance(0) > money);
}

function test_a_flow_runs_until_it_is_stopped() {
	local coal = Test.Cargo("COAL");
	local mine = GSIndustryList_CargoProducing(coal).Begin(), plant = GSIndustryList_CargoAccepting(coal).Begin();
	GSCargoMonitor.GetIndustryDeliveryAmount(0, coal, plant, true);
	local flow = Test.StartFlow({cargo = "COAL", from_industry = mine, to_industry = plant, amount = 20});
	Test.RunMonths(2);
	Test.Assert(GSCargoMonitor.GetIndustryDeliveryAmount(0, coal, plant, true) > 20);
	Test.StopFlow(flow);
	Test.RunMonths(1);
	Test.AssertEqual(GSCargoMonitor.GetIndustryDeliveryAmount(0, coal, plant, true), 0);
}

function test_a_pause_holds_the_date_but_not_the_ticks() {
	local start = GSDate.GetCurrentDate();
	GSGame.Pause();
	Test.RunTicks(200);
	Test.AssertEqual(GSDate.GetCurrentDate(), start);
	Test.AssertContains(Test.Log(), "hear");
}
