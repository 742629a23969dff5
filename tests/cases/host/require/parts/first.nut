const FROM_FIRST = 3;
require("deeper/second.nut");
function LoadSibling() { require("sibling.nut"); return ::sibling; }
