"""Text out of a file, however a person's editor saved it."""


def decode(file: bytes) -> str:
    """UTF-8, UTF-16 with or without its mark, or else Windows-1252. A mark is dropped."""
    if file.startswith((b"\xff\xfe", b"\xfe\xff")):
        return file.decode("utf-16", "replace")
    if file.count(0) > len(file) // 4:
        is_little_endian = file[1::2].count(0) > file[::2].count(0)
        return file.decode("utf-16-le" if is_little_endian else "utf-16-be", "replace")
    try:
        return file.decode("utf-8-sig")
    except UnicodeDecodeError:
        return file.decode("cp1252", "replace")
