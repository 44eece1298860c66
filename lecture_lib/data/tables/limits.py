"""How large a table may be."""

MAX_BYTES = 500_000_000
MAX_UNZIPPED_BYTES = 1_200_000_000
MAX_CELLS = 25_000_000
MAX_COLUMNS = 2_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"The file is larger than the limit of {MAX_BYTES // 10**6} MB. Save a part of it."
        )


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"The table spans {rows:,} rows × {columns:,} columns. The limit is {MAX_CELLS:,} "
            f"cells and {MAX_COLUMNS:,} columns. Save a smaller part of it."
        )
