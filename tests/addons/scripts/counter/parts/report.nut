function Report(round, town) {
	::GSTown.SetText(town, "visited on day " + ::GSDate.GetCurrentDate());
	::GSTown.ExpandTown(town, 1);
	::GSLog.Info("round " + round + " in " + ::GSTown.GetName(town));
}
