"""The experiment and the benchmarks."""
