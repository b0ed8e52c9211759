"""The rule sets. Only this package knows one region from another."""
