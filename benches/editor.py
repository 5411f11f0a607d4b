"""Times the editor on a pseudo-terminal: python benches/editor.py ROWSPLIT LINEITEM..."""

import fcntl
import os
import pty
import select
import statistics
import struct
import sys
import termios
import time

CONDITIONS = [
    'l_quantity < 24 && l_discount >= 0.05 && "MAIL".equals(l_shipmode)',
    'l_comment.toUpperCase().matches(".*SPECIAL.*REQUESTS.*")'
    " || l_extendedprice * (1 - l_discount) > 50000",
]
QUIET_SECONDS = 0.12


def settle(terminal: int) -> tuple[float, bytes]:
    """When the last byte came before the screen went quiet, and all the bytes."""
    select.select([terminal], [], [], 30)
    output, last = b"", time.perf_counter()
    while select.select([terminal], [], [], QUIET_SECONDS)[0]:
        output += os.read(terminal, 1 << 16)
        last = time.perf_counter()
    return last, output


def measure(binary: str, path: str) -> None:
    started = time.perf_counter()
    child, terminal = pty.fork()
    if child == 0:
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
        os.execve(binary, [binary, "edit", path], {"TERM": "xterm-256color"})
    seen = b""
    while b"match" not in seen:
        opened, output = settle(terminal)
        seen += output
    delays = []
    for key in "\x15".join(CONDITIONS):
        pressed = time.perf_counter()
        os.write(terminal, key.encode())
        delays.append(1000 * (settle(terminal)[0] - pressed))
    os.write(terminal, b"\x03")
    os.waitpid(child, 0)
    print(
        f"{os.path.basename(path)}: opens in {1000 * (opened - started):.0f} ms; "
        f"of {len(delays)} keys, the median takes {statistics.median(delays):.1f} ms "
        f"and the slowest {max(delays):.1f} ms"
    )


if __name__ == "__main__":
    for argument in sys.argv[2:]:
        measure(sys.argv[1], argument)
