"""The balance study of Candle'Bre: `python3 -m reports.study` makes everything in reports/."""
