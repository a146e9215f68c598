"""From the dice's last movement to the display (Linux only): python -m tests.benchmarks.bench_throw

A 1280 by 720 stream goes to `fistful serve`, which is held to one core. The time includes sending
and decoding the stream, waiting for stillness, reading, the disk, and the display's socket.
"""

import os
import time

from tests.benchmarks.bench_vision import numbered_pool, pool
from tests.benchmarks.figures import delays, folder_on_disk
from tests.hosts import eventually, next_message, running
from tests.vision.streams import NetworkCamera
from tests.vision.videos import rendered_set
from vision.training.dice.numerals import LOGO

THROWS = 20


def doubtful_pool(count, seed):
    """One die shows a logo, which the reader has not been taught."""
    faces = [("d6", LOGO), *[("d8", 1 + (seed + i) % 8) for i in range(count - 1)]]
    return rendered_set(faces, seed, edge=64, size=(1280, 720))


def timed(stream, display, pictures):
    for picture in pictures:
        stream.picture = pool(0, 0)
        time.sleep(1)
        stream.picture, stopped = picture, time.perf_counter()
        while not (message := next_message(display)).get("news"):
            pass
        ms, [line, *_] = 1000 * (time.perf_counter() - stopped), message["news"][0]["lines"]
        yield ms, line["data"]["is_sure"]


def measure(data):
    with (
        NetworkCamera(pool(0, 0)) as stream,
        running("serve", data, "--camera", f"http://{stream.address}/video") as host,
    ):
        for thread in os.listdir(f"/proc/{host.process.pid}/task"):
            os.sched_setaffinity(int(thread), {min(os.sched_getaffinity(0))})
        table = host.start("open-table")
        with host.stream(table, table["display"]["token"]) as display:
            next_message(display)
            eventually(lambda: host.get("/camera")["ready"])
            for what, make, count in (
                ("pip", pool, 2),
                ("pip", pool, 30),
                ("numbered", numbered_pool, 7),
                ("odd", doubtful_pool, 7),
            ):
                found = list(timed(stream, display, [make(count, n) for n in range(THROWS)]))
                for is_sure in sorted({sure for _, sure in found}, reverse=True):
                    ms = [each for each, sure in found if sure == is_sure]
                    delays(
                        f"{count} {what} dice, {len(ms)} {'sure' if is_sure else 'in doubt'}", ms
                    )


if __name__ == "__main__":
    with folder_on_disk() as folder:
        measure(folder)
