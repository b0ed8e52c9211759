"""The page for the table. It writes notation and calls the library, and only `scorer serve` imports it."""
