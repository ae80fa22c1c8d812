#!/usr/bin/env bash
# Remakes the tables and figures of languages.md and random-trees.md, and the README's picture.
# Usage: reports/remake.sh CORPORA, a folder that holds keyaki, craft and icepahc.
set -euo pipefail
corpora="$(realpath "$1")"
cd "$(dirname "$0")"
work="$(mktemp -d)"
trap 'rm -r "$work"' EXIT
treeshape() { "${TREESHAPE:-../target/release/treeshape}" "$@"; }
[ -n "${TREESHAPE:-}" ] || cargo build --release

# Puts standard input between the marks <!-- NAME --> and <!-- end --> of a page.
splice() {
    cat > "$work/table"
    awk -v mark="<!-- $2 -->" -v table="$work/table" '
        $0 == "<!-- end -->" { inside = 0 }
        !inside { print }
        $0 == mark { inside = 1; while ((getline line < table) > 0) print line }' "$1" > "$work/page"
    cp "$work/page" "$1"
}

three=("$corpora/keyaki" "$corpora/craft" "$corpora/icepahc")
treeshape compare "${three[@]}" --joint rogers_j,node_level --out "$work/all" --format markdown | splice languages.md all
treeshape compare "${three[@]}" --match-length --categories S,NP --format markdown \
    --measures corrected_colless,rogers_j,max_center_embedding,aspect_ratio,node_level | splice languages.md matched
for figure in overview equal_weights_colless length-max_center_embedding joint-tree; do
    cp "$work/all/$figure.png" "figures/languages-$figure.png"
done

six=(--categories tree --measures
    "corrected_colless,equal_weights_colless,rogers_j,max_center_embedding,aspect_ratio,node_level")
treeshape baseline "$corpora/keyaki" "${six[@]}" --format csv | cut -d, -f3,4 | awk -F, '
    BEGIN { split("0.75 0.74 0.61 0.91 0.68 0.82", paper, " "); print "| measure | paper | here |\n| --- | --: | --: |" }
    NR > 1 { printf "| %s | %s | %.3f |\n", $1, paper[NR - 1], $2 }' | splice random-trees.md paper
for name in keyaki craft icepahc; do
    treeshape baseline "$corpora/$name" "${six[@]}" --model all --holdout 0.5 --format markdown | splice random-trees.md "$name"
done
treeshape baseline "$corpora/keyaki" "${six[@]}" --model yule,split --holdout 0.5 --out "$work/random" > /dev/null
cp "$work/random/overview.png" figures/random-trees.png
