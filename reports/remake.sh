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

pud=(ar:arabic zh:chinese cs:czech en:english fi:finnish fr:french gl:galician de:german hi:hindi is:icelandic
    id:indonesian it:italian ja:japanese ko:korean pl:polish pt:portuguese ru:russian es:spanish sv:swedish th:thai
    tr:turkish)

icelandic() {
    local page="$here/icelandic.md"
    local narratives=(icepahc --names '{year}.{text}.{genre}-{kind}.psd' --only genre=nar)
    local object='/^NP-OB1/ !< /^(PRO|Q)/'
    local ov="$object \$-- /^(MD|HV)/ \$++ /^VBN?\$/"
    local vo="$object \$-- (/^VBN?\$/ \$-- /^(MD|HV)/)"
    local order=(--pattern "OV=$ov" --pattern "VO=$vo" --pattern 'OV_share=OV / (OV + VO)')
    local trend=(--trend year --categories S --measures "rogers_j,max_center_embedding,leaves_inside")

    treeshape count "${narratives[@]}" "${order[@]}" --by year:300 --format markdown | splice "$page" order
    treeshape count "${narratives[@]}" "${order[@]}" --by year:300 --only kind=sag --format markdown | splice "$page" sagas
    treeshape count "${narratives[@]}" "${order[@]}" --by year:100 --out "$work/order" > /dev/null
    cp "$work/order/ratios.png" "$here/figures/icelandic-order.png"
    treeshape analyze "${narratives[@]}" "${trend[@]}" --no-punct --out "$work/trend" > /dev/null
    splice "$page" trend < "$work/trend/slopes.md"
    cp "$work/trend/trend.png" "$here/figures/icelandic-trend.png"
    treeshape analyze "${narratives[@]}" --trend year --categories tree --measures rogers_j --format markdown |
        splice "$page" punctuation
    treeshape analyze "${narratives[@]}" --no-punct --categories S --measures rogers_j \
        --select "OV=__ < ($ov)" --select "VO=__ < ($vo)" --format markdown | splice "$page" clauses
}

english_japanese() {
    local page="$here/english-japanese.md" name
    treeshape explain craft keyaki --no-punct --per label --top 6 --out "$work/labels" > /dev/null
    cp "$work/labels/contributions.png" "$here/figures/english-japanese-labels.png"
    for name in craft keyaki; do
        treeshape explain "$name" --no-punct --top 5 --out "$work/rules" > /dev/null
        splice "$page" "$name" < "$work/rules/largest.md"
    done

    local embedding=(craft keyaki --categories tree --measures "max_center_embedding,clause_center_embedding")
    # Only the table of details is kept, and of it the HI, its ceiling, and the difference of means with its interval.
    details() {
        treeshape compare "${embedding[@]}" "$@" --details --format markdown |
            sed -n '/^| category/,/^$/p' | cut -d'|' -f1,3,5,8,11,14,15,17
    }
    details | splice "$page" punctuation
    details --no-punct | splice "$page" words
    details --no-punct --match-length | splice "$page" matched
    treeshape compare "${embedding[@]}" --no-punct --out "$work/embedding" > /dev/null
    cp "$work/embedding/length/max_center_embedding.png" "$here/figures/english-japanese-length.png"
}

atlas() {
    local page="$here/atlas.md" pair
    local languages=(ud --names '{language}_*' --by language --categories tree)
    treeshape compare "${languages[@]}" --measures rogers_j,max_center_embedding --joint rogers_j,max_center_embedding \
        --out "$work/map" > /dev/null
    cp "$work/map/map.png" "$here/figures/atlas-map.png"
    treeshape compare "${languages[@]}" --measures rogers_j,max_center_embedding,mean_dependency_distance,omega \
        --match-length --out "$work/matched" > /dev/null
    cp "$work/matched/means.png" "$here/figures/atlas-matched.png"

    # Each language gives one row: the fifth line of its own table of means.
    {
        echo '| language | real | random-order | random-projective | shortest-projective |'
        echo '| --- | --: | --: | --: | --: |'
        for pair in "${pud[@]}"; do
            treeshape baseline "ud/${pair%:*}_pud-ud-test.conllu" --measures mean_dependency_distance --count 20000 \
                --format markdown | sed -n "5s/mean_dependency_distance/${pair#*:} (${pair%:*})/p"
        done
    } | splice "$page" baselines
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
    local page="$here/random-trees.md" name
    local six=(--categories tree --measures
        "corrected_colless,equal_weights_colless,rogers_j,max_center_embedding,aspect_ratio,node_level")
    treeshape baseline keyaki "${six[@]}" --format csv | cut -d, -f3,4 | awk -F, '
        BEGIN { split("0.75 0.74 0.61 0.91 0.68 0.82", paper, " "); print "| measure | paper | here |\n| --- | --: | --: |" }
        NR > 1 { printf "| %s | %s | %.3f |\n", $1, paper[NR - 1], $2 }' | splice "$page" paper
    for name in keyaki craft icepahc; do
        treeshape baseline "$name" "${six[@]}" --model all --holdout 0.5 --format markdown | splice "$page" "$name"
    done
    treeshape baseline keyaki "${six[@]}" --model yule,split --holdout 0.5 --out "$work/random" > /dev/null
    cp "$work/random/overview.png" "$here/figures/random-trees.png"
}

# The binary embeds these files, so build it again afterwards.
profiles() {
    local name pair
    save() { treeshape analyze "${@:2}" --compact --save "$here/../treebanks/profiles/$1.profile" > /dev/null; }
    for name in keyaki craft icepahc greynir farpahc; do
        save "$name" "$name"
        save "$name.no-punct" "$name" --no-punct
    done
    for pair in "${pud[@]}"; do
        save "pud-${pair#*:}" "ud/${pair%:*}_pud-ud-test.conllu"
        save "pud-${pair#*:}.keep-punct" "ud/${pair%:*}_pud-ud-test.conllu" --keep-punct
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
