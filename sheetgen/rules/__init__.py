"""The game. Each rule is written once, as an expression tree; docs/rules.md gives the rulings."""
