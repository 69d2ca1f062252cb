from charset_normalizer import from_bytes

# What editors and spreadsheets save. A free guess often misreads short Western text.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(content: bytes) -> str | None:
    """None for what is not text."""
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)  # valid Unicode is no accident
    return None if match is None else str(match)
