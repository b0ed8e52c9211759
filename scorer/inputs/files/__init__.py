"""Decode files as people save them, and save them safely."""
