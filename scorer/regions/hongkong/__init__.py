"""Hong Kong old style 香港麻雀 (清章), by the table of the Hong Kong Mahjong Association."""
