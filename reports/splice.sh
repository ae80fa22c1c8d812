# shellcheck shell=bash
# Puts standard input between the marks <!-- NAME --> and <!-- end --> of a page: splice PAGE NAME.
splice() {
    local table page
    table="$(cat)"
    page="$(table="$table" awk -v mark="<!-- $2 -->" '
        $0 == "<!-- end -->" { inside = 0 }
        !inside { print }
        $0 == mark { inside = 1; print ENVIRON["table"] }' "$1")"
    printf '%s\n' "$page" > "$1"
}
