function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }

class Helper extends GSTile {}
class Built extends GSTile { constructor() {} }

function Run() {
	P("a list is an object", GSList() instanceof GSObject);
	P("a subclass with a constructor", Built() instanceof GSTile);
	P("no rail type", GSRail.RAILTYPE_INVALID + " " + GSRail.GetRailType(GSTown.GetLocation(0)) + " " +
		GSRail.GetCurrentRailType() + " " + GSEngine.GetRailType(116) + " " + GSEngine.GetRailType(0));
	foreach (text in [null, 5, {}, GSList()]) {
		try { P("as text", GSTown.SetText(0, text)); } catch (e) { P("as text", e); }
	}
	P("no industry type", GSIndustry.GetIndustryType(9999) + " " + GSIndustryType.ResolveNewGRFID(1, 1));
	local last_town = GSTown.GetTownCount() - 1, last_industry = GSIndustry.GetIndustryCount() - 1;
	for (local kind = 0; kind < 7; kind++) {
		local text = "";
		foreach (id in [last_town, last_town + 1, last_industry, last_industry + 1]) {
			text += GSNews.Create(GSNews.NT_GENERAL, "news", GSCompany.COMPANY_INVALID, kind, id) + " ";
		}
		P("news about kind " + kind, text);
	}

	local mode = GSCompanyMode(0);
	GSCompany.SetPresidentName("Ada");
	GSCompany.SetName("Engines Ltd");
	while (GSEventController.IsEventWaiting()) {
		local event = GSEventController.GetNextEvent();
		local type = event.GetEventType();
		if (type != GSEvent.ET_COMPANY_RENAMED && type != GSEvent.ET_PRESIDENT_RENAMED) continue;
		event = (type == GSEvent.ET_COMPANY_RENAMED ? GSEventCompanyRenamed : GSEventPresidentRenamed).Convert(event);
		P("event " + type, event.GetCompanyID() + " " + event.GetNewName());
	}
}

class Main extends GSController {
	function Start() {
		::Run();
		// One without a constructor kills the script.
		try { ::Helper(); } catch (e) { ::P("caught", e); }
		while (true) Sleep(100000);
	}
}
