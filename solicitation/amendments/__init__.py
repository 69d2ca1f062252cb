"""Makes one current solicitation of a bid's files.

- `editions` reads what one file says of itself, and orders files by that.
- `clauses` reads a file's numbered clauses. `orders`, `instructions` and `moves` read what an amendment does to them.
- `remarks` and `subjects` tell `moves` what a sentence does to a date, and which deadline it is about.
- `applying` finds what each instruction takes out and puts in, and `conforming` writes that into the files.
- `timetable` finds the deadlines that hold, and `figures` the amounts and periods that may replace the brief's.
- `versions` tells a new version of a file from an addition, and `changes` says what changed between two.
"""
