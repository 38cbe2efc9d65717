"""The one look of every chart.

A chart is 4 inches wide and is shown about 400 pixels wide on a phone, so 9-point text reads as
12 pixels. It brings its own dark background, which suits Discord's dark theme and is the same in
the light one.
"""

PAPER = "#232428"
INK = "#f2f3f5"
MUTED = "#b0b6bf"
GRID = "#3f4248"
# From Okabe and Ito's palette, which holds up under every common kind of colour blindness.
BLUE = "#56b4e9"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#d55e00"
GREY = "#7d848f"
# Grounds that INK can be read on.
DARK_BLUE = "#1f5578"
DARK_ORANGE = "#6b4e12"
DARK_GREEN = "#14604b"
TRACK = "#313338"

TITLE_SIZE = 12.0
TEXT_SIZE = 9.0

# Lengths are in inches.
WIDTH = 4.0
EDGE = 0.12
DPI = 200
