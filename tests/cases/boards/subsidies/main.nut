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
		local S = GSSubsidy;
		GSGameSettings.SetValue("difficulty.subsidy_duration", 0);
		/* 14.1 dates the end of a subsidy a year early if that falls in January. */
		Sleep(2400);
		Show("create", S.Create(0, S.SPT_TOWN, 0, S.SPT_TOWN, 1) + " " + S.Create(1, S.SPT_INDUSTRY, 2, S.SPT_TOWN, 3));
		Show("no cargo", S.Create(40, S.SPT_TOWN, 0, S.SPT_TOWN, 1));
		Show("no kind", S.Create(0, 2, 0, S.SPT_TOWN, 1));
		Show("no town", S.Create(0, S.SPT_TOWN, 0, S.SPT_TOWN, 999));
		{
			local mode = GSTestMode();
			Show("test", S.Create(0, S.SPT_TOWN, 1, S.SPT_TOWN, 2) + " " + Items(GSSubsidyList()));
		}
		{
			local mode = GSCompanyMode(0);
			Show("company", S.Create(0, S.SPT_TOWN, 1, S.SPT_TOWN, 2));
		}
		foreach (id in [0, 1, 2]) {
			Show("subsidy " + id, S.IsValidSubsidy(id) + " " + S.IsAwarded(id) + " " + S.GetAwardedTo(id) + " " + S.GetExpireDate(id) + " " +
				S.GetCargoType(id) + " " + S.GetSourceType(id) + " " + S.GetSourceIndex(id) + " " + S.GetDestinationType(id) + " " +
				S.GetDestinationIndex(id));
		}
		while (S.IsValidSubsidy(0)) Sleep(10);
		print("ended on " + GSDate.GetCurrentDate() + " " + Items(GSSubsidyList()));
		while (GSEventController.IsEventWaiting()) {
			local event = GSEventController.GetNextEvent();
			if (event.GetEventType() == GSEvent.ET_SUBSIDY_OFFER) print("offer " + GSEventSubsidyOffer.Convert(event).GetSubsidyID());
			if (event.GetEventType() == GSEvent.ET_SUBSIDY_OFFER_EXPIRED) print("expired " + GSEventSubsidyOfferExpired.Convert(event).GetSubsidyID());
		}
		while (true) Sleep(1000);
	}
}
