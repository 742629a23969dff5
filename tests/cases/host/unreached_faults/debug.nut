require("broken.nut");
