count <- ("count" in this) ? count + 1 : 1;
for (local i = 0; i < 5000; i++) {}
