"""A `map` that runs in several workers, and keeps the order of its items.

The items may be millions of easy puzzles, a few hard ones, or lines that somebody is still typing.
So they are read as they come, only a few chunks are under way at once, and the size of a chunk
follows how long the last one took.
"""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from queue import LifoQueue, SimpleQueue
from threading import Event, Thread
from time import perf_counter
from typing import Any, Generic, TypeVar

from cpmodel.system.workers import Crash, Worker, pack, unpack

Item = TypeVar("Item")
Task = TypeVar("Task")
Returned = TypeVar("Returned")

# Items travel in chunks that take about this long, since sending one can cost more than doing it.
CHUNK_SECONDS = 0.05
LARGEST_CHUNK = 512
CHUNKS_PER_JOB = 4  # under way at once, so that one slow chunk does not leave the others idle
MOST_READ_AHEAD = 2 * LARGEST_CHUNK


def parallel_map(
    work: Callable[[Task], Returned],
    items: Iterable[Item],
    task_of: Callable[[Item], Task],
    jobs: int,
) -> Generator[tuple[Item, Returned], None, None]:
    """Yield each item with `work(task_of(item))`, in order.

    Each worker gets one copy of `work`, and keeps it. After that, only tasks and outcomes travel.
    """
    packed_work = pack(work)
    idle: LifoQueue[Worker] = LifoQueue()  # last in, first out: no worker starts until it is needed

    def in_a_worker(chunk: list[Item]) -> tuple[list[tuple[Item, Returned]], float]:
        """Return each item with its outcome, and the seconds that the worker spent."""
        # By plain pickle, which is far quicker than the cloudpickle that `call` would use.
        tasks = pickle.dumps([task_of(item) for item in chunk])
        worker = idle.get()
        try:
            outcomes, seconds = worker.call(work_through, packed_work, tasks)
        except Crash as crash:
            raise ChildProcessError(f"a worker process failed: {crash}") from None
        finally:
            idle.put(worker)
        return list(zip(chunk, outcomes)), seconds

    source = ReadAhead(items)
    pending: deque[Future[tuple[list[tuple[Item, Returned]], float]]] = deque()
    chunk_size = 1
    with ExitStack() as stack:
        threads = ThreadPoolExecutor(jobs)  # each only waits for a worker
        stack.callback(threads.shutdown, cancel_futures=True)  # once the workers are closed
        for _ in range(jobs):
            idle.put(stack.enter_context(Worker(quiet=False)))

        while pending or not source.end:
            has_room = len(pending) < CHUNKS_PER_JOB * jobs
            # We wait for more input only when there is no outcome to wait for instead.
            if not pending or (has_room and source.has_some_ready()):
                if chunk := source.take(chunk_size):
                    pending.append(threads.submit(in_a_worker, chunk))
            else:
                done, seconds = pending.popleft().result()
                chunk_size = next_chunk_size(chunk_size, seconds / len(done))
                yield from done

    # An error in reading comes last, after the outcomes of all that was read before it.
    if not isinstance(source.end, StopIteration):
        raise source.end


def next_chunk_size(size: int, seconds_per_item: float) -> int:
    """Return the size of the next chunk. It at most doubles, since later items may be harder."""
    largest = min(2 * size, LARGEST_CHUNK)
    if largest * seconds_per_item <= CHUNK_SECONDS:
        return largest
    return max(1, int(CHUNK_SECONDS / seconds_per_item))


class ReadAhead(Generic[Item]):
    """A reader in a thread of its own, so that slow input does not hold finished work back."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.ready = SimpleQueue[Item | Exception]()  # a bounded Queue costs as much as reading
        self.taken = Event()
        self.end: Exception | None = None  # what ended the items, once all are taken
        Thread(target=self.read, args=(items,), daemon=True).start()

    def read(self, items: Iterable[Item]) -> None:
        """Put the items in the queue, and then an error, or StopIteration if there was none."""
        try:
            for item in items:
                self.ready.put(item)
                while self.ready.qsize() >= MOST_READ_AHEAD:
                    self.taken.wait()
                    self.taken.clear()
            self.ready.put(StopIteration())
        except Exception as error:
            self.ready.put(error)

    def has_some_ready(self) -> bool:
        return not self.ready.empty()

    def take(self, size: int) -> list[Item]:
        """Wait for one item, and add as many more as are ready."""
        chunk: list[Item] = []
        while len(chunk) < size:
            item = self.ready.get()
            if isinstance(item, Exception):
                self.end = item
                break
            chunk.append(item)
            if not self.has_some_ready():
                break
        self.taken.set()
        return chunk


def work_through(packed_work: bytes, tasks: bytes) -> tuple[list[Any], float]:
    """Do a chunk's tasks in a worker, and return their outcomes and the seconds that they took."""
    work = unpack(packed_work)
    started = perf_counter()
    outcomes = [work(task) for task in pickle.loads(tasks)]
    return outcomes, perf_counter() - started
