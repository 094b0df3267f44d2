"""Dates and numbers in Spanish."""

DATE_FORMAT = r"j \d\e F \d\e Y"
MONTH_DAY_FORMAT = r"j \d\e F"
SHORT_DATE_FORMAT = "j M"
YEAR_MONTH_FORMAT = r"F \d\e Y"
WEEKDAY_FORMAT = r"l, j \d\e F"
WEEKDAY_YEAR_FORMAT = r"l, j \d\e F \d\e Y"
DECIMAL_SEPARATOR = ","
THOUSAND_SEPARATOR = "."
NUMBER_GROUPING = 3
