"""Profiles of shards merge on a real Dask cluster to the numbers of one run."""

import operator
import os
import pickle
import signal

import dask.bag
import pytest
import treeshape as ts
from distributed import Client, LocalCluster


@pytest.fixture
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def shards(english, tmp_path):
    lines = english.read_text().splitlines(keepends=True)
    (tmp_path / "shards").mkdir()
    paths = [tmp_path / f"shards/{number}.mrg" for number in range(8)]
    for number, path in enumerate(paths):
        path.write_text("".join(lines[number::8]))
    return paths


def test_profiles_pickle_and_add_up(shards):
    parts = [pickle.loads(pickle.dumps(ts.profile(shard))) for shard in shards]
    assert sum(parts) == ts.profile(shards)
    with pytest.raises(ts.Error, match="no-punct"):
        parts[0] + ts.profile(shards[1], no_punct=True)
    with pytest.raises(ts.Error, match="damaged"):
        ts.Profile(bytes(parts[0])[:200])


def test_a_cluster_gives_the_numbers_of_one_run(client, shards):
    merged = dask.bag.from_sequence(shards).map(ts.profile).fold(operator.add).compute()
    assert ts.analyze(merged).to_text("csv") == ts.analyze(shards).to_text("csv")


def test_also_when_a_worker_is_killed_on_the_way(client, shards, tmp_path):
    grave = tmp_path / "killed"

    def profile_or_die(shard):
        profile = ts.profile(shard)
        if shard == shards[5] and not grave.exists():
            grave.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return profile

    merged = dask.bag.from_sequence(shards).map(profile_or_die).fold(operator.add).compute()
    assert grave.exists()
    assert ts.analyze(merged).to_text("csv") == ts.analyze(shards).to_text("csv")


def test_an_error_comes_back_from_a_worker_with_its_place(client, shards):
    shards[2].write_text("(S (N a))\n(S (N b)\n")
    with pytest.raises(ts.Error, match="2.mrg:2:1") as caught:
        dask.bag.from_sequence(shards).map(ts.profile).compute()
    assert caught.value.line == 2
