// Gives each member its own queue of events. Answers and button clicks go to their owner, and the rest to all.

local coupler = ::_coupler;

// The game makes events only itself. This one tells a member of a company that was there before it.
class ::_coupler.Introduction extends ::GSEventCompanyNew {
	company = null;

	constructor(company) { this.company = company; }
	function GetEventType() { return ::_coupler.game.GSEvent.ET_COMPANY_NEW; }
	function GetCompanyID() { return this.company; }
}

coupler.Patch("GSEventCompanyNew", "Convert", function(convert) {
	return function(event) : (convert) {
		return typeof event == "instance" && event instanceof ::_coupler.Introduction ? event : convert(event);
	};
});

coupler.Events <- {
	is_waiting = ::GSEventController.IsEventWaiting,
	next = ::GSEventController.GetNextEvent,

	// By type of event: a function that returns the ID of the only member to get it.
	routes = {},

	// By type of event: a function that another part wants called with it.
	watchers = {},

	// Hands out what the game has queued.
	function Pump()
	{
		// call() cannot be suspended, so a Save() never finds an event half delivered.
		while (this.is_waiting()) this.Deliver.call(this, this.next());
	}

	function Deliver(event)
	{
		local type = event.GetEventType();
		if (type in this.watchers) this.watchers[type](event);
		local only = type in this.routes ? this.routes[type](event) : null;
		foreach (member in ::_coupler.members) {
			if (member.reads_events && (only == null || only == member.id)) member.events.push(event);
		}
	}

	function QueueOf(member)
	{
		member.reads_events = true;
		this.Pump();
		return member.events;
	}

	// Tells a member of each company that it will not hear of from the game.
	function Introduce(member)
	{
		local game = ::_coupler.game, queue = this.QueueOf(member), announced = {};
		foreach (event in queue) {
			if (event.GetEventType() != game.GSEvent.ET_COMPANY_NEW) continue;
			announced[game.GSEventCompanyNew.Convert(event).GetCompanyID()] <- true;
		}
		for (local company = game.GSCompany.COMPANY_LAST - 1; company >= 0; company--) {
			local exists = game.GSCompany.ResolveCompanyID(company) != game.GSCompany.COMPANY_INVALID;
			if (exists && !(company in announced)) queue.insert(0, ::_coupler.Introduction(company));
		}
	}
};

coupler.Events.routes[::GSEvent.ET_GOAL_QUESTION_ANSWER] <- function(event)
{
	return ::_coupler.Questions.Asker(::_coupler.game.GSEventGoalQuestionAnswer.Convert(event));
}

local clicks = [
	[::GSEvent.ET_STORYPAGE_BUTTON_CLICK, ::GSEventStoryPageButtonClick],
	[::GSEvent.ET_STORYPAGE_TILE_SELECT, ::GSEventStoryPageTileSelect],
	[::GSEvent.ET_STORYPAGE_VEHICLE_SELECT, ::GSEventStoryPageVehicleSelect],
];
foreach (click in clicks) {
	local api = click[1];
	coupler.Events.routes[click[0]] <- function(event) : (api) {
		return ::_coupler.Owners.Of("page", api.Convert(event).GetStoryPageID());
	};
}

::GSEventController.IsEventWaiting <- function()
{
	return ::_coupler.Events.QueueOf(::_coupler.current).len() > 0;
}

::GSEventController.GetNextEvent <- function()
{
	local queue = ::_coupler.Events.QueueOf(::_coupler.current);
	return queue.len() > 0 ? queue.remove(0) : null;
}
