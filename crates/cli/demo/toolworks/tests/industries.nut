// Places in persistent storage, as in toolworks.nml.
const EFFICIENCY = 1;
const TOOLS_MADE = 2;
const MONTHS = 3;
const ARRIVALS = 5;
const TOWN_TOOLS = 0;

const CB_MONTHLY_CHANGE = 0x35;
const CB_WINDOW_TEXT = 0x3A;
const CB_INPUT_CARGOES = 0x14B;

// Only the works make glass, and only quarries make limestone.
function Works() { return GSIndustryList_CargoProducing(Test.Cargo("GLAS")).Begin(); }
function Quarry() { return GSIndustryList_CargoProducing(Test.Cargo("LIME")).Begin(); }

function test_each_input_in_stock_adds_to_the_efficiency() {
	local works = Works();
	Test.Callback({callback = CB_WINDOW_TEXT, industry = works});
	Test.AssertEqual(Test.Register(0x100), 40);
	Test.Deliver({cargo = "COAL", to_industry = works, amount = 100});
	Test.Deliver({cargo = "SAND", to_industry = works, amount = 100});
	Test.AssertEqual(Test.Storage(works, ARRIVALS), 2);
	Test.AssertContains(Test.IndustryText(works), "52");
	Test.RunTicks(256);
	Test.AssertEqual(Test.Storage(works, EFFICIENCY), 52);
}

function test_surplus_wood_is_worked_at_once() {
	Test.Deliver({cargo = "WOOD", to_industry = Works(), amount = 250});
	Test.AssertEqual(GSIndustry.GetStockpiledCargo(Works(), Test.Cargo("WOOD")), 200);
}

function test_towns_count_the_tools_of_their_works() {
	Test.RunMonths(1);
	local by_works = 0, by_towns = 0;
	foreach (works, _ in GSIndustryList_CargoProducing(Test.Cargo("GLAS"))) by_works += Test.Storage(works, TOOLS_MADE);
	foreach (town, _ in GSTownList()) by_towns += Test.TownStorage(town, TOWN_TOOLS, "43504C01");
	Test.Assert(by_works > 0);
	Test.AssertEqual(by_towns, by_works);
}

function test_a_quarry_keeps_its_level_in_steady_times() {
	local no_change = 0;
	Test.AssertEqual(Test.Callback({callback = CB_MONTHLY_CHANGE, industry = Quarry()}), no_change);
	Test.SaveAndReload();
	Test.AssertEqual(Test.Storage(Quarry(), MONTHS), 1);
}

function test_the_trading_post_lists_four_inputs_before_it_is_built() {
	local post = GSIndustryType.ResolveNewGRFID(0x43504C01, 2);
	local end_of_list = 0xFF;
	Test.AssertNotEqual(Test.Callback({callback = CB_INPUT_CARGOES, industry_type = post, var10 = 3}), end_of_list);
	Test.AssertEqual(Test.Callback({callback = CB_INPUT_CARGOES, industry_type = post, var10 = 4}), end_of_list);
}
