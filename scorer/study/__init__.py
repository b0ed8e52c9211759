"""For learners: mark answers, list waits, make problems, print charts."""
