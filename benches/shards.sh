#!/usr/bin/env bash
# Shows that profiles of shards merge into the result of one run, on over 5 GB of trees.
# Usage: benches/shards.sh TREEBANK, with treeshape and GNU parallel on the path and 6 GB free in TMPDIR.
set -euo pipefail
treebank="$(realpath "$1")"
cd "$(mktemp -d)"
trap 'rm -r "$PWD"' EXIT
mkdir shards profiles

# Trees drawn from the treebank's grammar stand in for parser output, so that no two shards are alike.
treeshape fit "$treebank" --model pcfg --save model.json
parallel 'treeshape generate --from model.json --count 920000 --seed {} --threads 1 > shards/{}.mrg' ::: {1..20}
du -sb shards

time parallel 'treeshape analyze {} --threads 1 --save profiles/{/}.profile' ::: shards/* > /dev/null 2>&1
time treeshape analyze profiles --measures all --format json > merged.json
time treeshape analyze shards --measures all --format json > single.json
cmp merged.json single.json && echo "the merged result equals the single run"
