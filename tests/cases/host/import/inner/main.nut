try { ::loads++; } catch (e) { ::loads <- 1; }
class Inner {
	static function Answer() { return "inner"; }
}
