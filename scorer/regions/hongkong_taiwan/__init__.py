"""What the Hong Kong and Taiwanese games share: patterns that add up, flowers that belong to seats, and the deal."""
