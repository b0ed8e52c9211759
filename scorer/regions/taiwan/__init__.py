"""Taiwanese mahjong 台灣十六張: five sets and a pair, counted in tai."""
