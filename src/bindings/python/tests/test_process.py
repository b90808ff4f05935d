"""Threads, signals, forks, stacks and memory."""

import sys

import numpy as np
import pytest

import ninefold

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")


@pytest.mark.parametrize("threads", [1, 3, 1000])
def test_threads_change_nothing(puzzles, threads):
    assert np.array_equal(ninefold.generate(300, seed=7, threads=threads), puzzles)


@unix
@pytest.mark.parametrize(
    "call",
    [
        "count('.' * 81, limit=2**62)",
        "count(['.' * 81] * 40, limit=2**62)",
        "generate(5, clues=17, attempts=2**60)",
        "rate(np.broadcast_to(ninefold.as_array(hard), (10**5, 9, 9)), deep=True)",
        "rate(slow)",
        "explain(slow)",
    ],
)
def test_ctrl_c_ends_endless_work(script, root, call):
    # The timer's thread can run only if the call has released the GIL.
    code = f"""
        import os, signal, threading, numpy as np, ninefold
        signal.signal(signal.SIGINT, signal.default_int_handler)
        hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
        slow = open({str(root / "tests/data/slow-to-grade.json")!r}).read()
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            ninefold.{call}
        except KeyboardInterrupt:
            print(ninefold.solve(hard).status)
    """
    assert script(code) == "1"


def test_a_small_stack(script, tmp_path):
    code = """
        import threading, ninefold
        from concurrent.futures import ThreadPoolExecutor
        def work():
            puzzles = ninefold.generate(50, seed=7, grade="expert")
            line = ninefold.as_strings(puzzles[0])
            solutions = ninefold.solve(puzzles).solution
            open("boards.json", "w").write("[" * 25 + str(puzzles.tolist()) + "]" * 25)
            ninefold.read("boards.json"), ninefold.solve(line + " is a board: good")
            ninefold.augment(puzzles, solutions), ninefold.check(puzzles, solutions)
            ninefold.split(puzzles), ninefold.dedupe(puzzles), ninefold.minimize(line)
            ninefold.explain(line)[5].svg(), ninefold.hint(line), ninefold.canon(line)
            print(ninefold.solve("." * 81).status, ninefold.rate(line).grade)
        threading.stack_size(64 * 1024)
        ThreadPoolExecutor().submit(work).result()
    """
    assert script(code, cwd=tmp_path) == "2 expert"


@unix
def test_forked_workers(script):
    code = """
        import multiprocessing, ninefold
        puzzles = ninefold.generate(2000, seed=7, threads=4)
        def work(_):
            moved = ninefold.augment(puzzles, puzzles, threads=4)[0]
            return ninefold.solve(moved, threads=4).solution.tobytes()
        with multiprocessing.get_context("fork").Pool(3, maxtasksperchild=1) as pool:
            print(len(set(pool.map(work, range(3), chunksize=1))))
            print(pool.map(ninefold.solve, ["." * 81]))
    """
    assert script(code) == "3\n[Solved(status=2, solution=None)]"


def test_a_busy_daemon_thread_lets_the_interpreter_end(script):
    code = """
        import threading, ninefold
        started = threading.Event()
        work = lambda: ninefold.count("." * 81, 2**62, progress=lambda *_: started.set())
        threading.Thread(target=work, daemon=True).start()
        print(started.wait())
    """
    assert script(code) == "True"


@pytest.mark.skipif(sys.platform != "linux", reason="needs the peak memory in KiB")
def test_memory_is_constant(script):
    code = """
        import resource, numpy as np, ninefold
        peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        boards = np.broadcast_to(ninefold.generate(1, 7, "easy").astype(int), (3_000_000, 9, 9))
        before = peak()
        print(ninefold.count(boards, threads=2).nbytes + before - peak())
    """
    # A copy of the boards as bytes would be 243 MB.
    assert int(script(code)) > -30_000_000


def test_progress(puzzles, capsys):
    told = []
    ninefold.dedupe(puzzles, against=puzzles[:50], progress=lambda *rows: told.append(rows))
    assert told == sorted(told) and told[-1] == (350, 350)
    ninefold.rate(puzzles, progress=True)
    assert "100%" in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        ninefold.count("." * 81, limit=2**62, progress=lambda *_: 1 / 0)
