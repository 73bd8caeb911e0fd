import time
from concurrent.futures import ThreadPoolExecutor

from inme.core.threads import shared_property


def test_one_thread_computes_a_shared_property():
    calls = []

    class Holder:
        @shared_property
        def value(self):
            calls.append(1)
            time.sleep(0.05)
            return len(calls)

    holder = Holder()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: holder.value, range(4))) == [1] * 4
