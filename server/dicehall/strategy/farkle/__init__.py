"""The solvers of Farkle. Points are counted in steps of 50."""
