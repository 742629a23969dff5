ROOT <- this;

function SortedKeys(container) {
	local keys = [];
	foreach (key, _ in container) keys.push(key);
	keys.sort();
	return keys;
}

function ParentName(type) {
	foreach (name, other in ::ROOT) {
		if (typeof other == "class" && other == type.parent) return name;
	}
	return "-";
}

/* Left out: inherited members, the helpers of 15's compatibility layer, and what only Coupler has. */
function IsListed(type, name) {
	if (name.find("Compat1") != null) return false;
	if (name == "ERR_CAPABILITY_MISSING") return false;
	foreach (part in ["NewGRFInfo", "SendNewGRFTrigger", "_UNDECLARED", "NEWGRF_INVALID_INPUT", "NEWGRF_CALLBACK_FAILED"]) {
		if (name.find(part) != null) return false;
	}
	return type.parent == null || !(name in type.parent) || type.parent[name] != type[name];
}

class Main extends GSController {
	function Start() {
		foreach (name in SortedKeys(::ROOT)) {
			local type = ::ROOT[name];
			if (typeof type != "class" || name.find("GS") != 0 || name.find("GSCompat") == 0) continue;
			print("class " + name + " " + ParentName(type));
			local line = "";
			foreach (member in SortedKeys(type)) {
				if (!IsListed(type, member)) continue;
				line += " " + member + (typeof type[member] == "function" ? "()" : "=" + type[member]);
				if (line.len() < 200) continue;
				print("has" + line);
				line = "";
			}
			if (line != "") print("has" + line);
		}
		print("done");
		while (true) Sleep(1000);
	}
}
