"""What every page says of a Ram and of a Flotto weapon, which their figures alone do not show."""

RAM = "no Force; the second dice count again for each 3 h/u (CR and forecast take 3 h/u)"

FLOTTO_SHOTS_A_UNIT = 15
FLOTTO_SHOTS = f"a unit spends {FLOTTO_SHOTS_A_UNIT} shots"
