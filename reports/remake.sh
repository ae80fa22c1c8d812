#!/usr/bin/env bash
# Remakes the tables and figures of every report but the parsers' and two-papers.md, and the built-in profiles.
# Usage: reports/remake.sh CORPORA [PART..]
# CORPORA is a folder that holds keyaki, craft, icepahc, greynir, farpahc, and in ud the 21 PUD treebanks.
# The parts are icelandic, english_japanese, atlas, languages, random_trees and profiles; by default, all.
set -euo pipefail
export LC_ALL=C
here="$(realpath "$(dirname "$0")")"
[ -n "${TREESHAPE:-}" ] || cargo build --release --manifest-path "$here/../Cargo.toml"
treeshape() { "${TREESHAPE:-$here/../target/release/treeshape}" "$@"; }
# shellcheck source=/dev/null
source "$here/splice.sh"
work="$(mktemp -d)"
trap 'rm -r "$work"' EXIT
cd "$1"

icelandic() {
    local page="$here/icelandic.md"
    local narratives=(icepahc --names '{year}.{text}.{genre}-{kind}.psd' --only genre=nar)
    local object='/^NP-OB1/ !< /^(PRO|Q)/'
    local ov="$object \$-- /^(MD|HV)/ \$++ /^VBN?\$/"
    local vo="$object \$-- (/^VBN?\$/ \$-- /^(MD|HV)/)"
    local order=(--pattern "OV=$ov" --pattern "VO=$vo" --pattern 'OV_share=OV / (OV + VO)')
    local trend=(--trend year --categories S --measures "rogers_j,max_center_embedding,leaves_inside")

    treeshape count "${narratives[@]}" "${order[@]}" --by year:300 --format markdown | splice "$page" order
    treeshape count "${narratives[@]}" "${order[@]}" --trend year --out "$work/order" --format markdown | splice "$page" pace
    treeshape count "${narratives[@]}" "${order[@]}" --trend year --only kind=sag --format markdown | splice "$page" sagas
    cp "$work/order/ratios.png" "$here/figures/icelandic-order.png"
    treeshape analyze "${narratives[@]}" "${trend[@]}" --no-punct --out "$work/trend" --format markdown |
        splice "$page" trend
    cp "$work/trend/trend.png" "$here/figures/icelandic-trend.png"
    treeshape analyze "${narratives[@]}" --trend year --categories tree --measures rogers_j --format markdown |
        splice "$page" punctuation
    treeshape analyze "${narratives[@]}" --no-punct --categories S --measures rogers_j \
        --select "OV=__ < ($ov)" --select "VO=__ < ($vo)" --format markdown | splice "$page" clauses
}

english_japanese() {
    local page="$here/english-japanese.md"
    treeshape explain craft keyaki --no-punct --per label --top 6 --out "$work/labels" > /dev/null
    splice "$page" labels < "$work/labels/largest.md"
    cp "$work/labels/contributions.png" "$here/figures/english-japanese-labels.png"
    treeshape explain craft --no-punct --top 5 --out "$work/craft" > /dev/null
    splice "$page" craft < "$work/craft/largest.md"
    treeshape explain keyaki --no-punct --top 5 --out "$work/keyaki" > /dev/null
    splice "$page" keyaki < "$work/keyaki/largest.md"

    local embedding=(craft keyaki --categories tree --measures "max_center_embedding,clause_center_embedding" --details)
    treeshape compare "${embedding[@]}" --out "$work/punctuation" > /dev/null
    splice "$page" punctuation < "$work/punctuation/details.md"
    treeshape compare "${embedding[@]}" --no-punct --out "$work/words" > /dev/null
    splice "$page" words < "$work/words/details.md"
    cp "$work/words/length/max_center_embedding.png" "$here/figures/english-japanese-length.png"
    treeshape compare "${embedding[@]}" --no-punct --match-length --out "$work/lengths" > /dev/null
    splice "$page" matched < "$work/lengths/details.md"
}

atlas() {
    local page="$here/atlas.md" languages=(ud --meta "$here/pud.csv" --by language --categories tree)
    treeshape analyze "${languages[@]}" --measures rogers_j,max_center_embedding,leaves_inside --out "$work/map" > /dev/null
    splice "$page" means < "$work/map/means-by-group.md"
    cp "$work/map/map.png" "$here/figures/atlas-map.png"
    treeshape compare "${languages[@]}" --measures rogers_j,max_center_embedding,mean_dependency_distance,omega \
        --match-length --out "$work/matched" > /dev/null
    cp "$work/matched/means.png" "$here/figures/atlas-matched.png"
    treeshape baseline "${languages[@]}" --measures mean_dependency_distance --count 20000 --out "$work/orders" > /dev/null
    splice "$page" baselines < "$work/orders/means-mean_dependency_distance.md"
    cp "$work/orders/mean_dependency_distance.png" "$here/figures/atlas-baselines.png"
}

languages() {
    local page="$here/languages.md" three=(keyaki craft icepahc)
    treeshape compare "${three[@]}" --joint rogers_j,node_level --out "$work/all" --format markdown | splice "$page" all
    treeshape compare "${three[@]}" --match-length --categories S,NP --format markdown \
        --measures corrected_colless,rogers_j,max_center_embedding,aspect_ratio,node_level | splice "$page" matched
    cp "$work/all/overview.png" "$here/figures/languages-overview.png"
    cp "$work/all/equal_weights_colless.png" "$here/figures/languages-equal_weights_colless.png"
    cp "$work/all/length/max_center_embedding.png" "$here/figures/languages-length-max_center_embedding.png"
    cp "$work/all/joint-tree.png" "$here/figures/languages-joint-tree.png"
}

random_trees() {
    local page="$here/random-trees.md"
    local six=(--categories tree --measures
        "corrected_colless,equal_weights_colless,rogers_j,max_center_embedding,aspect_ratio,node_level")
    local held_out=("${six[@]}" --model all --holdout 0.5 --format markdown)
    treeshape baseline keyaki "${six[@]}" --format markdown | splice "$page" paper
    treeshape baseline keyaki "${held_out[@]}" | splice "$page" keyaki
    treeshape baseline craft "${held_out[@]}" | splice "$page" craft
    treeshape baseline icepahc "${held_out[@]}" | splice "$page" icepahc
    treeshape baseline keyaki "${six[@]}" --model yule,split --holdout 0.5 --out "$work/random" > /dev/null
    cp "$work/random/overview.png" "$here/figures/random-trees.png"
}

# The binary embeds these files, so build it again afterwards.
profiles() {
    local name file language
    save() { treeshape analyze "${@:2}" --compact --save "$here/../treebanks/profiles/$1.profile" > /dev/null; }
    for name in keyaki craft icepahc greynir farpahc; do
        save "$name" "$name"
        save "$name.no-punct" "$name" --no-punct
    done
    tail -n +2 "$here/pud.csv" | while IFS=, read -r file language; do
        save "pud-${language,}" "ud/$file"
        save "pud-${language,}.keep-punct" "ud/$file" --keep-punct
    done
}

shift
[ $# -gt 0 ] || set -- icelandic english_japanese atlas languages random_trees profiles
for part in "$@"; do
    case "$part" in
    icelandic) icelandic ;;
    english_japanese) english_japanese ;;
    atlas) atlas ;;
    languages) languages ;;
    random_trees) random_trees ;;
    profiles) profiles ;;
    *)
        echo "there is no part named $part" >&2
        exit 2
        ;;
    esac
done
