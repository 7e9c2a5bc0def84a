"""The solvers of Poker Dice."""
