// Each member numbers its questions for itself. The game knows a question by a ticket, which is the member's number
// if no other member uses that. Questions close when a game is loaded, so tickets are not saved.

local coupler = ::_coupler;

coupler.Questions <- {
	// The `member` and its `number` for each ticket, and the ticket for each `Key`.
	holders = {},
	tickets = {},
	spare = 0xFFFF,

	function Key(member, number) { return member.index << 16 | number; }

	function Ticket(member, number)
	{
		local key = this.Key(member, number);
		if (key in this.tickets) return this.tickets[key];
		local ticket = number;
		if (ticket in this.holders) {
			// When all are taken, any will do.
			do {
				ticket = this.spare;
				this.spare = (this.spare - 1) & 0xFFFF;
			} while (ticket in this.holders && this.holders.len() <= 0xFFFF);
			if (ticket in this.holders) delete this.tickets[this.Key(this.holders[ticket].member, this.holders[ticket].number)];
		}
		this.holders[ticket] <- { member = member, number = number };
		return this.tickets[key] <- ticket;
	}

	// The ID of the member that asked what an event answers.
	function Asker(event)
	{
		local ticket = ::_coupler.Original("GSEventGoalQuestionAnswer", "GetUniqueID").call(event);
		return ticket in this.holders ? this.holders[ticket].member.id : ::_coupler.state.heir;
	}
};

foreach (name in ["Question", "QuestionClient", "CloseQuestion"]) {
	coupler.Commands.Adapt("GSGoal." + name, function(args) {
		if (typeof args[0] != "integer") return;
		// OpenTTD 13 cuts the number to 16 bits, and later releases refuse a larger one.
		local number = args[0] & 0xFFFF;
		if (number == args[0] || ::_coupler.release < 14) args[0] = ::_coupler.Questions.Ticket(::_coupler.current, number);
	});
}

coupler.Patch("GSEventGoalQuestionAnswer", "GetUniqueID", function(get_ticket) {
	return function() : (get_ticket) {
		local ticket = get_ticket.call(this), holders = ::_coupler.Questions.holders;
		return ticket in holders ? holders[ticket].number : ticket;
	};
});
