// Several Game Scripts as one, linked by `coupler bundle`. The scripts are in members/.
// This file and runtime/ are under the MIT licence: see runtime/LICENSE.txt.

// All of the runtime lives in this table. Every name that the bundle adds starts with `_coupler`.
::_coupler <- {
	root = this,

	// The root table as the game made it. Members may replace its slots, so the runtime uses these.
	game = clone this,

	// Loads a file by its path from here, since `require` starts from the file that calls it.
	function Require(path) { this.game.require(path); }
};

// Each part changes the game's classes, which has to happen before any has an instance.
foreach (part in [
	"manifest", "base", "member", "twins", "names", "libraries", "modes", "capabilities", "commands", "compat",
	"personal", "owners", "questions", "events", "monitors", "pause", "texts", "life", "scheduler", "saving"
]) {
	require("runtime/" + part + ".nut");
}

class CouplerBundle extends GSController {
	function Load(version, data) { ::_coupler.Saving.Receive(version, data); }
	function Save() { return ::_coupler.Saving.Save(); }
	function Start() { ::_coupler.Life.Begin(); ::_coupler.Scheduler.Run(); }
}
