"""The numerical methods behind the lectures' formulas. They trust their arguments."""
