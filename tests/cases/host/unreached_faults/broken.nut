local unfinished = ;
