function Required() { return "required"; }
