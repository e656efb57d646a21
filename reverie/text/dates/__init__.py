"""The one date reader: `prose` for the days that a text speaks of, `stamps` for the time that a record carries.

Libraries such as dateparser give points where a question means a stretch ("early August"), take "we may" and "paid 2025
euros" for dates, and take longer than a whole recall.
"""

from reverie.text.dates.days import Dated, DateOrder, usual_order
from reverie.text.dates.prose import asked_dates, dates

__all__ = ["DateOrder", "Dated", "asked_dates", "dates", "usual_order"]
