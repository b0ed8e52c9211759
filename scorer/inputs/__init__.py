"""Files, tables, logs and speech, each ending in lines of notation."""
