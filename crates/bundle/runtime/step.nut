// One step of saving, on this file's own budget of operations: see saving.nut.
::_coupler.Saving.Step.call(::_coupler.Saving);
