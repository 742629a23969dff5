const LAB = 0x4C414231;
const OTHER_LAB = 0x4C414232;

// JSON with sorted keys and no quotes.
function Show(value) {
	local parts = [];
	if (typeof value == "array") {
		foreach (item in value) parts.push(Show(item));
	} else if (typeof value == "table" || typeof value == "instance") {
		foreach (key, member in value) parts.push(key + ":" + Show(member));
		parts.sort();
	} else {
		return "" + value;
	}
	local text = "";
	foreach (part in parts) text += (text == "" ? "" : " ") + part;
	return typeof value == "array" ? "[" + text + "]" : "{" + text + "}";
}

function Say(value) {
	print(Show(value) + (GSError.GetLastError() == 0 ? "" : " " + GSError.GetLastErrorString()));
}

function Kind(number = 0, grfid = LAB) { return GSIndustryType.ResolveNewGRFID(grfid, number); }

function Labs(number = 0, grfid = LAB) {
	local list = GSIndustryList();
	list.Valuate(GSIndustry.GetIndustryType);
	list.KeepValue(Kind(number, grfid));
	list.Sort(GSList.SORT_BY_ITEM, GSList.SORT_ASCENDING);
	return list;
}

function Ask(industry, format, params = {}) { return GSIndustry.GetNewGRFInfo(industry, format, params); }
