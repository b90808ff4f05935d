import re

import numpy as np
import pandas as pd
import pytest

import ninefold


def test_the_manual(root, script, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    assert "solved" in script("".join(blocks), cwd=tmp_path)


def test_ray_agrees_with_one_process(root, script, tmp_path):
    pytest.importorskip("ray")
    made = ninefold.generate(1500, seed=7)
    boards = np.concatenate([made, ninefold.augment(made, made, seed=1)[0][::2]])
    order = np.random.RandomState(0).permutation(len(boards))
    table = pd.DataFrame({"id": range(len(boards)), "puzzle": ninefold.as_strings(boards[order])})
    (tmp_path / "in").mkdir()
    for part in range(3):
        table[part::3].to_parquet(tmp_path / f"in/{part}.parquet", index=False)
    example = root / "src/bindings/python/examples/rate_with_ray.py"
    code = f"""
        import os, runpy, sys
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        import ray
        ray.init("local", num_cpus=4, include_dashboard=False, _node_ip_address="127.0.0.1")
        sys.argv = ["example", os.path.abspath("in"), os.path.abspath("out"), "--buckets", "4"]
        runpy.run_path({str(example)!r}, run_name="__main__")
    """
    script(code, cwd=tmp_path)

    expected = table.iloc[ninefold.dedupe(table.puzzle)]
    expected = expected.assign(**ninefold.rate(expected.puzzle)._asdict())
    found = pd.read_parquet(tmp_path / "out").sort_values("id")
    assert len(found) == 1500
    assert found.to_dict("list") == expected.to_dict("list")
