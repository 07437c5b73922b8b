"""Arguments as text."""


def storable(argument: str) -> str:
    """Without the stand-ins for bytes that the locale could not decode, which no file can hold."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
