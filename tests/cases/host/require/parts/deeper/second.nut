nested <- "second";
require("../../counter.nut");
