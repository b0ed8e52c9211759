"""Sichuan 四川血战到底: a winner leaves and the rest play on, and kongs are paid as they are made."""
