"""The vocabulary: tiles, hands, amounts, errors and results. It imports nothing else of ours."""
