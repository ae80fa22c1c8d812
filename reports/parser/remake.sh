#!/usr/bin/env bash
# Prints the numbers of parser-thesis.md and parser-stack.md, and remakes their figures and parser-errors.md.
# Usage: reports/parser/remake.sh CORPORA, a folder that holds craft, keyaki and farpahc-parsed. It takes about 20 minutes.
#    or: reports/parser/remake.sh --errors GOLD PARSES, for the errors and shapes of CRAFT's parses alone, without training.
set -euo pipefail
export LC_ALL=C
here="$(realpath "$(dirname "$0")")"
grammars="$here/../../treebanks/grammars"
treeshape() { "${TREESHAPE:-$here/../../target/release/treeshape}" "$@"; }
trials() { treeshape parser trials "$@"; }
work="$(mktemp -d)"
trap 'rm -r "$work"' EXIT
# shellcheck source=/dev/null
source "$here/../splice.sh"

errors() {
    local scoring=("$1" "parser=$2" --keep-punct) page="$here/../parser-errors.md"
    treeshape eval "${scoring[@]}" --errors --details --out "$work/errors"
    splice "$page" errors < "$work/errors/errors-parser.md"
    splice "$here/../parser-stack.md" shape < "$work/errors/shape.md"
    cp "$work/errors/shape.png" "$here/craft-shape.png"
    cp "$work/errors/shape-differences.png" "$here/craft-differences.png"
    treeshape eval "${scoring[@]}" --min-leaves 31 --out "$work/long"
    splice "$page" long < "$work/long/shape.md"
    treeshape explain "parser=$2" "gold=$1" --measure corrected_colless --per label --top 4 --out "$work/labels"
    splice "$page" labels < "$work/labels/largest.md"
    treeshape compare "gold=$1" "parser=$2"
    treeshape analyze "$1" --categories tree --format csv
}
if [ "$1" = --errors ]; then
    errors "$2" "$3"
    exit
fi

corpora="$(realpath "$1")"
cd "$work"

trials
trials --grammar anbn --max-length 10 --hidden 2 --srn-decoder 12 --raam-decoder 15
both=(--grammar english --grammar japanese --max-length 10)
trials "${both[@]}" --model bptt,gated --trials 10

# The shape of the mistakes.
treeshape generate --grammar english --max-length 7 > short.mrg
treeshape generate --grammar english --min-length 8 --max-length 12 > long.mrg
treeshape parser train --model srn --grammar english --max-length 7 --save srn.model
treeshape parser train --model srn --gated --grammar english --max-length 7 --save gated.model
for net in srn gated; do
    treeshape parser parse $net.model long.mrg > $net.mrg
    treeshape parser parse $net.model long.mrg --keep-wrong-words > $net-decoded.mrg
    echo "$net: $(grep -cxFf short.mrg $net-decoded.mrg) trees of the training set," \
        "$(treeshape generate --grammar english --max-length 20 | grep -cxFf - $net-decoded.mrg) of the grammar"
done
treeshape eval long.mrg srn.mrg gated.mrg --keep-punct
for trees in short long srn-decoded gated-decoded; do treeshape analyze $trees.mrg --format csv | grep '^tree,'; done

# Counting.
treeshape parser train --model srn --grammar anbn --max-length 20 --hidden 2 --srn-decoder 12 --save anbn.model
repeat() { printf "$1 %.0s" $(seq "$2"); }
treeshape parser trace anbn.model "$(repeat a 10)$(repeat b 10)" --out trace
cp trace/states.png "$here/states.png"
for a in {1..10}; do for b in {1..10}; do echo "$(repeat a "$a")$(repeat b "$b")"; done; done |
    treeshape parser parse anbn.model - --keep-wrong-words | awk '{ printf "%d%s", gsub(/\(S/, ""), NR % 10 ? " " : "\n" }'
trials --grammar "$grammars/anbn-end.cfg" --max-length 12 --no-look-ahead --model srn,gated --trials 10
trials --grammar "$grammars/anbn-end.cfg" --max-length 12 --look-ahead --model srn,gated,stack --trials 10
trials --grammar "$grammars/brackets.cfg" --max-length 8 --test-max-length 12 --model srn,gated,stack --trials 10

# The stack parser on grammars.
trials "${both[@]}" --model stack --trials 20 --test-max-length 30
trials "${both[@]}" --model stack --trials 20 --test-min-length 500 --test-max-length 500 --test-count 100
trials --grammar english --max-length 10 --model srn,gated,stack --trials 10 --test-max-length 20 --out depth
cp depth/depth.png "$here/depth.png"

# The stack parser on treebanks. `split` links files into train, dev and test by a test on their number n, from 0.
split() {
    local name=$1 is_dev=$2 is_test=$3 n=0 part
    mkdir -p "$name"/{train,dev,test}
    for file in "${@:4}"; do
        if ((is_test)); then part="test"; elif ((is_dev)); then part="dev"; else part="train"; fi
        ln -s "$file" "$name/$part/"
        n=$((n + 1))
    done
}
split craft 'n >= 77' 'n >= 87' "$corpora"/craft/*
split keyaki 'n % 10 == 8' 'n % 10 == 9' "$corpora"/keyaki/*
split farpahc 'n == 9' 'n == 0' "$corpora"/farpahc-parsed/gold/*
for name in craft keyaki farpahc; do
    time treeshape parser train --model stack $name/train --dev $name/dev --save $name.model
    time treeshape parser parse $name.model $name/test > $name.mrg
    treeshape eval $name/test parser=$name.mrg --keep-punct --details
done
treeshape eval farpahc/test "$corpora/farpahc-parsed/berkeley-e1/fold0.psd" --keep-punct
errors craft/test craft.mrg
