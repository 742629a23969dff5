// The game has one pause for scripts. It lasts while any member holds it.

local coupler = ::_coupler;

// The members that hold it.
coupler.state.pausers <- {};

coupler.Pause <- {
	// Lets go for a member that has ended or is absent.
	function Release(id)
	{
		local pausers = ::_coupler.state.pausers;
		if (pausers.rawdelete(id) != null && pausers.len() == 0) ::_coupler.Original("GSGame", "Unpause")();
	}
};

coupler.Commands.Handle("GSGame.Pause", function(command, args) {
	local coupler = ::_coupler;
	// A player may have lifted it.
	if (!coupler.game.GSGame.IsPaused()) coupler.state.pausers.clear();
	if (!coupler.Modes.IsOn("test")) coupler.state.pausers[coupler.current.id] <- true;
	return coupler.Commands.Send(command, args);
});

coupler.Commands.Handle("GSGame.Unpause", function(command, args) {
	local coupler = ::_coupler, pausers = coupler.state.pausers;
	if (!coupler.Modes.IsOn("test")) pausers.rawdelete(coupler.current.id);
	if (pausers.len() == 0) return coupler.Commands.Send(command, args);
	coupler.Personal.SetError(coupler.current, 0, "ERR_NONE");
	return true;
});
