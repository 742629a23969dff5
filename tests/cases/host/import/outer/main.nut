import("util.inner", "Borrowed", 1);
require("required.nut");
function Hidden() {}
class Outer {
	helper = Borrowed;
	function Ask() { return helper.Answer() + " " + ::Required(); }
}
