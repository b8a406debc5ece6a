"""The .jsonl records of EXP_Game_Tools, the game author's program for rolling up personas."""
