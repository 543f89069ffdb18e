#!/usr/bin/env bash
# reference.sh OVL65 man|markdown: prints the command reference, made from the program's own help.
#
# In that help, a line that ends in a colon heads the indented lines under it. Those are code under
# "Usage:" and "Example:", and elsewhere rows of a term, two or more blanks, and its meaning.
set -euo pipefail
shopt -u patsub_replacement 2>/dev/null || true # bash 5.2 gives & and \ a meaning in ${a//b/c}
ovl65=$1
format=$2

# roff TEXT: sets `text`.
roff() {
    text=${1//\\/\\e}
    text=${text//-/\\-}
    text=${text//\'/\\(aq}
    text="\\&${text//\"/\\(dq}"
}

man_start() {
    echo ".TH OVL65 1 \"\" \"$("$ovl65" --version)\""
    printf '%s\n' .nh .ad\ l .SH\ NAME 'ovl65 \- overlay linker and runtime for the Apple II'
}
man_section() { if [ "$1" = ovl65 ]; then echo .SH DESCRIPTION; else echo ".SH \"$1\""; fi; }
man_open_text() { echo .PP; }
man_open_code() { printf '%s\n' .PP "$1" .RS .EX; }
man_open_rows() { echo ".SS \"${1%:}\""; }
man_text() { roff "$1" && echo "$text"; }
man_code() { man_text "$1"; }
man_row() { roff "$1" && printf '.TP\n.B "%s"\n' "$text" && man_text "$2"; }
man_close_code() { printf '%s\n' .EE .RE; }
man_end() { printf '%s\n' '.SH "SEE ALSO"' '.BR cl65 (1).' 'The manual and the samples are in' \
    '.I share/doc/ovl65' 'under the installation prefix.'; }

# markdown TEXT: sets `text`.
markdown() {
    local special
    text=$1
    for special in \\ '*' '_' '<' '`' '|' '$'; do
        text=${text//"$special"/\\$special}
    done
}

markdown_start() {
    printf '%s\n' '# Command reference' '' \
        "\`./dev docs\` makes this page from \`--help\`. \`man ovl65\` has the same text."
}
markdown_section() { printf '\n## %s\n' "$1"; }
markdown_open_text() { echo; }
markdown_open_code() { printf '\n%s\n\n%s\n' "$1" '```'; }
markdown_open_rows() { printf '\n| %s | |\n|---|---|\n' "${1%:}"; }
markdown_text() { markdown "$1" && echo "$text"; }
markdown_code() { echo "$1"; }
markdown_row() { markdown "$2" && echo "| \`${1//|/\\|}\` | $text |"; }
markdown_close_code() { echo '```'; }
markdown_end() { :; }

# describe [COMMAND [ACTION]]: its section, then those of the commands or actions that it lists.
describe() {
    local help line block="" heading="" child children=() row='^ +(([^ ]| [^ ])+)  +(.*)$'
    help=$("$ovl65" "$@" --help-all)
    "${format}_section" "ovl65${1:+ $*}"
    while IFS= read -r line; do
        line=${line//…/...}
        if [ -z "$line" ]; then
            [ "$block" != code ] || "${format}_close_code"
            block=""
        elif [[ -z $block && $line = *: ]]; then
            heading=${line/#Application /}
            case $heading in
            "Help Options:") block=skipped ;;
            Usage: | Example*:) block=code ;;
            *) block=rows ;;
            esac
            [ "$block" = skipped ] || "${format}_open_$block" "${heading/ Options/ options}"
        elif [ "$block" = code ]; then
            "${format}_code" "${line#  }"
        elif [[ $block = rows && $line =~ $row ]]; then
            [[ $heading != Commands* && $heading != Actions* ]] || children+=("${BASH_REMATCH[1]}")
            "${format}_row" "${BASH_REMATCH[1]}" "${BASH_REMATCH[3]}"
        elif [ "$block" != skipped ]; then
            [ "$block" = text ] || "${format}_open_text"
            block=text
            "${format}_text" "$line"
        fi
    done <<<"$help"$'\n'
    for child in "${children[@]}"; do
        describe "$@" "$child"
    done
}

"${format}_start"
describe
"${format}_end"
