sibling <- "found";
