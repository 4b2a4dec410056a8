"""The record of each run of `apply`: who sent what, and the values from before."""
