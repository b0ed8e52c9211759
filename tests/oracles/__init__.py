"""Independent ways to the right answer. The benchmarks time some of them."""
