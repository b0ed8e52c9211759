"""How things are written for a reader: languages, catalogues, hanzi and tiles."""
