// A town or an industry has one text. Each member's is kept here, and the game gets them joined in load order.
//
// The game keeps a text as a string number and a flat run of parameters, those of nested texts included. To put one
// text after another, the joining string has to step over exactly the first one's run. So a text is kept as
// tokens in that order: an integer, an array of the pieces of a string, or a table with a nested text's `number`
// and `count` of parameters.

local coupler = ::_coupler;

// By class, then by town or industry, then by member: the `tokens`, and whether the string declares them all.
coupler.state.texts <- { GSTown = {}, GSIndustry = {} };

// The game does not tell what is in a GSText. Members that set these texts get this subclass, which remembers.
class ::_coupler.RecordedText extends ::GSText {
	_parts = null;

	constructor(...)
	{
		local args = [this];
		for (local i = 0; i < vargc; i++) args.push(vargv[i]);
		::GSText.constructor.acall(args);
		this._parts = args.slice(1);
		// The game takes a float for the number of a string, and cannot save one.
		this._parts[0] = this._parts[0].tointeger();
	}

	function AddParam(value)
	{
		::GSText.AddParam(value);
		this._parts.push(value);
		return this;
	}

	function SetParam(position, value)
	{
		::GSText.SetParam(position, value);
		if (position >= this._parts.len()) this._parts.resize(position + 1, 0);
		this._parts[position] = value;
	}

	function _set(key, value)
	{
		// The key is a position, or "param_" and one.
		this.SetParam(typeof key == "string" ? key.slice(6).tointeger() : key, value);
	}
}

coupler.Texts <- {
	// A savegame takes strings of up to 253 bytes.
	PIECE = 250,
	MAX_TOKENS = coupler.release < 15 ? 21 : 400,

	// For each member that records texts: a function from a string's number to its codes, or null.
	// A code is a digit for the parameters that it takes, or a letter from "a" if the first is a text.
	codes = {},

	function Split(text)
	{
		local pieces = [];
		while (text.len() > this.PIECE) {
			local cut = this.PIECE;
			// Not inside a UTF-8 character.
			while (cut > 1 && (text[cut] & 0xC0) == 0x80) cut--;
			pieces.push(text.slice(0, cut));
			text = text.slice(cut);
		}
		pieces.push(text);
		return pieces;
	}

	function Flatten(value, tokens)
	{
		if (tokens.len() > 1000) throw "a GSText contains itself, or has too many parameters";
		if (typeof value == "integer") return tokens.push(value);
		if (typeof value == "string") return tokens.push(this.Split(value));
		local parts = value._parts;
		tokens.push({ number = parts[0], count = parts.len() - 1 });
		for (local i = 1; i < parts.len(); i++) this.Flatten(parts[i], tokens);
	}

	// Where the game stops reading for the text at `at`, and where its string says that it stops. Scripts often pass
	// more or fewer parameters than their strings declare.
	function Measure(codes_of, tokens, at)
	{
		local next = at + 1, end = 0;
		foreach (code in codes_of(tokens[at].number)) {
			local is_text = code >= 'a';
			if (is_text && next < tokens.len() && typeof tokens[next] == "table") {
				end = ::_coupler.game.max(end, this.Measure(codes_of, tokens, next).end);
			}
			next += is_text ? code - 'a' + 1 : code - '0';
		}
		return { end = ::_coupler.game.max(end, next), declared = next };
	}

	// The form in which a member's text is kept, or null for no text.
	function Note(member, text)
	{
		local strings = ::_coupler.manifest.own_strings;
		if (typeof text == "string") {
			return text == "" ? null : { tokens = [{ number = strings.raw, count = 1 }, this.Split(text)], is_declared = true };
		}
		if (typeof text != "instance" || !(text instanceof ::_coupler.RecordedText)) return null;
		local tokens = [];
		this.Flatten(text, tokens);
		local measured = this.Measure(this.codes[member.id], tokens, 0);
		tokens.resize(measured.end, 0);
		return { tokens = tokens, is_declared = measured.end == measured.declared };
	}

	// Makes the text that starts at `cursor.at`. The outermost one takes all tokens that are left.
	function Build(tokens, cursor)
	{
		local head = tokens[cursor.at], count = cursor.at == 0 ? tokens.len() : head.count;
		local text = ::GSText(head.number);
		for (cursor.at++; count > 0 && cursor.at < tokens.len(); count--) {
			local token = tokens[cursor.at];
			if (typeof token == "table") {
				text.AddParam(this.Build(tokens, cursor));
			} else {
				text.AddParam(typeof token == "array" ? this.Raw(token) : token);
				cursor.at++;
			}
		}
		return text;
	}

	function Raw(pieces)
	{
		local text = "";
		foreach (piece in pieces) text += piece;
		// In OpenTTD 14 a double quote ends the parameter, and spoils all after it.
		for (local at = text.find("\""); at != null && ::_coupler.release == 14; at = text.find("\"")) {
			text = text.slice(0, at) + "'" + text.slice(at + 1);
		}
		return text;
	}

	// OpenTTD 13 shows no plain string inside a GSText, so there it can be joined only to other plain ones.
	function StaysPlain(note)
	{
		return ::_coupler.release < 14 && note.tokens[0].number == ::_coupler.manifest.own_strings.raw;
	}

	function CanFollow(chosen, used, note)
	{
		if (this.StaysPlain(note) || this.StaysPlain(chosen[0])) return this.StaysPlain(note) && this.StaysPlain(chosen[0]);
		local can_be_stepped_over = chosen.top().tokens.len() <= ::_coupler.manifest.own_strings.stepping_count;
		return can_be_stepped_over && used + note.tokens.len() <= this.MAX_TOKENS;
	}

	// The notes in load order, those of absent members last, as far as one text has room for them.
	function Choose(notes)
	{
		local ids = [], absent = [], chosen = [], used = 0;
		foreach (member in ::_coupler.members) {
			if (member.id in notes) ids.push(member.id);
		}
		foreach (id, _ in notes) {
			if (!(id in ::_coupler.members_by_id)) absent.push(id);
		}
		absent.sort();
		ids.extend(absent);
		foreach (id in ids) {
			if (chosen.len() == 0 || this.CanFollow(chosen, used, notes[id])) {
				chosen.push(notes[id]);
				// One more for the string that joins the next.
				used += notes[id].tokens.len() + 1;
			} else if (id in ::_coupler.members_by_id) {
				::_coupler.members_by_id[id].WarnOnce("texts",
					"A town or industry text of this script is not shown: the game cannot join it to those of the scripts before it.");
			}
		}
		return chosen;
	}

	// Each note is joined to all that follow it.
	function Join(notes)
	{
		local strings = ::_coupler.manifest.own_strings, chosen = this.Choose(notes), last = chosen.pop();
		if (this.StaysPlain(last)) {
			local plain = "";
			foreach (note in chosen) plain += this.Raw(note.tokens[1]) + " | ";
			return plain + this.Raw(last.tokens[1]);
		}
		local text = this.Build(last.tokens, { at = 0 }), count = last.tokens.len() - 1, is_declared = last.is_declared;
		while (chosen.len() > 0) {
			local note = chosen.pop(), own_count = note.tokens.len() - 1;
			// {STRING1} to {STRING7} declare their counts. {STRING} takes any, but from OpenTTD 14 the log says so.
			local is_exact = note.is_declared && own_count <= 7;
			is_declared = is_exact && is_declared && count <= 7;
			local number = is_exact ? strings.exact + own_count * 8 + (is_declared ? count : 0) : strings.stepping + own_count;
			text = ::GSText(number, this.Build(note.tokens, { at = 0 }), text);
			count += own_count + 2;
		}
		return text;
	}

	function Set(class_name, command, args)
	{
		local coupler = ::_coupler, id = coupler.current.id, site = args[0];
		if (typeof site != "integer" || coupler.Modes.IsOn("test")) return coupler.Commands.Send(command, args);
		coupler.Events.Pump();

		local sites = coupler.state.texts[class_name], before = site in sites ? sites[site] : {};
		local notes = clone before, note = this.Note(coupler.current, args[1]);
		notes.rawdelete(id);
		local is_alone = notes.len() == 0;
		if (note != null) notes[id] <- note;
		if (!is_alone) args[1] = this.Join(notes);

		// Before the command, since a Save() can come between the two.
		this.Store(sites, site, notes);
		local is_set = coupler.Commands.Send(command, args);
		if (!is_set) this.Store(sites, site, before);
		return is_set;
	}

	function Store(sites, site, notes)
	{
		if (notes.len() > 0) sites[site] <- notes; else sites.rawdelete(site);
	}
};

foreach (name, _ in coupler.state.texts) {
	coupler.Commands.Handle(name + ".SetText", function(command, args) : (name) {
		return ::_coupler.Texts.Set(name, command, args);
	});
}

// A later industry may get the same ID.
coupler.Events.watchers[::GSEvent.ET_INDUSTRY_CLOSE] <- function(event)
{
	::_coupler.state.texts.GSIndustry.rawdelete(::_coupler.game.GSEventIndustryClose.Convert(event).GetIndustryID());
}
