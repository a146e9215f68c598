"""The demo: bots at real tables, with emulated bags, dice and cards."""
