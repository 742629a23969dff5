tick <- 0;

/* Prints a call's result, the last error, and the ticks since the previous line. */
function Show(label, result) {
	local now = GSController.GetTick();
	print(label + ": " + (result == null ? "null" : result) + " " + GSError.GetLastErrorString() + " +" + (now - ::tick));
	GSController.Sleep(1);
	::tick = GSController.GetTick();
}

function Items(list) {
	local text = "[";
	foreach (item, _ in list) text += " " + item;
	return text + " ]";
}

class Main extends GSController {
	function Start() {
		Sleep(1);
		::tick = GetTick();
		local all = GSCompany.COMPANY_INVALID, tile = GSMap.GetTileIndex(10, 12);
		local S = GSStoryPage;
		Show("new", S.New(all, "common") + " " + S.New(0, null) + " " + S.New(all, ""));
		Show("no such company", S.New(3, "x"));
		Show("companies", S.GetCompany(0) + " " + S.GetCompany(1) + " " + S.GetCompany(9));
		Show("dated today", S.GetDate(0) == GSDate.GetCurrentDate());
		Show("no date", S.SetDate(0, GSDate.DATE_INVALID) + " " + S.GetDate(0) + " " + S.GetDate(9));
		Show("title", S.SetTitle(0, null) + " " + S.SetTitle(9, "x"));
		Show("show", S.Show(0) + " " + S.Show(9));
		Show("lists", Items(GSStoryPageList(all)) + Items(GSStoryPageList(0)) + Items(GSStoryPageList(5)));
		Show("wrapped ID", S.IsValidStoryPage(65536));
		local common = GSGoal.New(all, "common", 0, 0), own = GSGoal.New(0, "own", 0, 0);
		foreach (page in [0, 1, 9]) {
			foreach (element in [[0, 0, "t"], [0, 0, null], [1, tile, "t"], [1, 1 << 20, "t"], [2, common, null], [2, own, null],
					[2, 9, "t"], [3, 15, "t"], [3, 16, "t"], [3, 0, null], [3, 99 << 8, "t"], [4, 99 << 8, "t"], [4, 9 << 16, "t"],
					[5, 9 << 16, "t"], [5, 255 << 16, "t"], [5, 3 << 24, "t"], [6, 0, "t"]]) {
				Show("page " + page + " element " + element[0] + " " + element[1], S.NewElement(page, element[0], element[1], element[2]));
			}
		}
		Show("elements", Items(GSStoryPageElementList(0)) + Items(GSStoryPageElementList(1)) + Items(GSStoryPageElementList(9)));
		Show("update", S.UpdateElement(0, 0, "new"));
		Show("update without text", S.UpdateElement(0, 0, null));
		Show("update to a private goal", S.UpdateElement(2, own, null));
		Show("update to a bad button", S.UpdateElement(3, 16, "t"));
		Show("remove element", S.RemoveElement(1) + " " + S.RemoveElement(1));
		Show("reused element", S.NewElement(2, 0, 0, "t") + " " + S.GetPageElementSortValue(1) + " " + S.GetPageElementSortValue(999));
		Show("remove page", S.Remove(0) + " " + S.IsValidStoryPageElement(0) + " " + S.IsValidStoryPageElement(1));
		Show("reused page", S.New(all, "x") + " " + S.GetPageSortValue(0) + " " + S.GetPageSortValue(9));
		foreach (page, _ in GSStoryPageList(0)) S.Remove(page);
		Show("sorting starts again", S.GetPageSortValue(S.New(all, "x")) + " " + S.GetPageElementSortValue(S.NewElement(0, 0, 0, "t")));
		local count = 1;
		while (S.NewElement(0, 0, 0, "t") != S.STORY_PAGE_ELEMENT_INVALID) count++;
		Show("a full page", count);
		{
			local mode = GSTestMode();
			Show("test", S.New(all, "x") + " " + S.Remove(0) + " " + S.IsValidStoryPage(0));
		}
		{
			local mode = GSCompanyMode(0);
			Show("company new", S.New(all, "x"));
			Show("company date", S.GetDate(0));
			Show("company date of missing", S.GetDate(9));
			Show("company removes missing", S.Remove(9));
		}
		foreach (n in [-1, 0, 2, 3, 5, 6, 15, 16, 54, 55, 256]) {
			Show("valid " + n, S.IsValidStoryPageElementType(n) + " " + S.IsValidStoryPageButtonColour(n) + " " +
				S.IsValidStoryPageButtonFlags(n) + " " + S.IsValidStoryPageButtonCursor(n));
			/* The game leaves the bytes that a button does not use uninitialised. */
			Show("references " + n, (S.MakePushButtonReference(n, 2) & ~0xFFFF00) + " " +
				(S.MakeTileButtonReference(3, 1, n) & ~0xFF0000) + " " +
				S.MakeVehicleButtonReference(3, 0, 7, n));
		}
		Show("any vehicle", S.MakeVehicleButtonReference(3, 0, 7, GSVehicle.VT_INVALID));
		while (true) Sleep(1000);
	}
}
