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
		local longest = "1234567890123456789012345678901";
		Show("build", GSSign.BuildSign(tile, "first") + " " + GSSign.BuildSign(tile + 1, longest));
		Show("too long", GSSign.BuildSign(tile, longest + "2"));
		Show("empty", GSSign.BuildSign(tile, ""));
		Show("null", GSSign.BuildSign(tile, null));
		Show("off the map", GSSign.BuildSign(0, "x") + " " + GSSign.BuildSign(-1, "x"));
		Show("control characters", GSSign.GetName(GSSign.BuildSign(tile, "a\tb")));
		Show("read", GSSign.GetName(0) + " " + GSSign.GetLocation(1) + " " + GSSign.GetOwner(0));
		Show("read missing", (GSSign.GetName(9) == null) + " " + GSSign.GetLocation(9) + " " + GSSign.GetOwner(9));
		Show("rename", GSSign.SetName(0, "renamed") + " " + GSSign.GetName(0));
		Show("rename to nothing", GSSign.SetName(0, ""));
		Show("rename too long", GSSign.SetName(0, longest + "2"));
		{
			local mode = GSCompanyMode(0);
			Show("company builds", GSSign.BuildSign(tile, "ours") + " " + GSSign.GetOwner(3));
			Show("company sees", Items(GSSignList()));
			Show("company renames the deity's", GSSign.SetName(0, "x"));
			Show("company renames its own", GSSign.SetName(3, "still ours"));
			Show("company removes the deity's", GSSign.RemoveSign(0));
		}
		Show("deity sees", Items(GSSignList()) + " " + GSSign.IsValidSign(3));
		Show("deity removes a company's", GSSign.RemoveSign(3));
		Show("filter", Items(GSSignList(function(sign, at) { return GSSign.GetLocation(sign) == at; }, tile)));
		{
			local mode = GSCompanyMode(5);
			Show("no company", GSSign.IsValidSign(0) + " " + Items(GSSignList()) + " " + GSSign.BuildSign(tile, "x"));
		}
		{
			local mode = GSTestMode();
			Show("test", GSSign.BuildSign(tile, "x") + " " + GSSign.RemoveSign(1) + " " + GSSign.IsValidSign(1));
		}
		Show("remove", GSSign.RemoveSign(1) + " " + GSSign.BuildSign(tile, "again"));
		while (true) Sleep(1000);
	}
}
