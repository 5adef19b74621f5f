"""Random recursive programs that have no undefined behaviour and no dependence on order."""
