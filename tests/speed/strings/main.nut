// Building, splitting, searching and comparing strings, with the helpers that scripts write for themselves.
function Split(text, separator) {
	local parts = [], start = 0;
	for (local at = text.find(separator); at != null; at = text.find(separator, start)) {
		parts.append(text.slice(start, at));
		start = at + separator.len();
	}
	parts.append(text.slice(start));
	return parts;
}

function Join(parts, separator) {
	local text = "";
	foreach (i, part in parts) text += (i > 0 ? separator : "") + part;
	return text;
}

function Pad(number, width) {
	local text = number.tostring();
	while (text.len() < width) text = "0" + text;
	return text;
}

function Capitalise(word) { return word.slice(0, 1).toupper() + word.slice(1); }

function Hash(text) {
	local hash = 0;
	foreach (letter in text) hash = (hash * 33 + letter) & 0xFFFFFF;
	return hash;
}

function Run() {
	local starts = ["little ", "great ", "new ", "fort ", ""], ends = ["bury", "ford", "ton", "ville", "wick", "ham"];
	local cargoes = ["COAL", "PASS", "MAIL", "GOOD", "WOOD", "GRAI", "STEL"];
	local counts = {}, sum = 0, first = "~";
	for (local i = 0; i < 100000; i++) {
		local name = Capitalise(starts[i % 5] + ('a' + i % 26).tochar() + "en" + ends[i % 6]);
		local date = (1950 + i / 360) + "-" + Pad(i / 30 % 12 + 1, 2) + "-" + Pad(i % 30 + 1, 2);
		local line = date + ";" + name + ";" + cargoes[i % 7] + ";" + (i * 37 % 5000);

		local fields = Split(line, ";");
		local key = fields[1].tolower() + "/" + fields[2];
		if (key in counts) counts[key] += fields[3].tointeger(); else counts[key] <- 0;
		if (fields[1] < first) first = fields[1];
		if (line.find("ford") != null) sum++;
		sum = (sum * 31 + Hash(Join(Split(fields[0], "-"), "/"))) % 1000000007;
	}
	foreach (key, count in counts) sum += key.len() * count;
	return sum + Hash(first);
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1); // leave map generation
		GSLog.Info("RESULT " + Run());
		while (true) Sleep(100000);
	}
}
