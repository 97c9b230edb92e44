# shellcheck shell=bash
# Completion for somelife. The options and their choices come from its own help.
_somelife() {
    local program=${1/#\~\//$HOME/} typed=$2 previous=$3 help value
    help=$("$program" --help 2>/dev/null)
    value=$(awk -v option="$previous" '$1 == option && /^  --[a-z-]+ [^ ]/ { print $2 }' <<<"$help")
    COMPREPLY=()
    case $value in
    "") mapfile -t COMPREPLY < <(compgen -f -W "$(awk '/^  --/ { print $1 }' <<<"$help")" -- "$typed") ;;
    *"|"*) mapfile -t COMPREPLY < <(compgen -W "${value//|/ }" -- "$typed") ;;
    FILE*) mapfile -t COMPREPLY < <(compgen -f -- "$typed") ;;
    esac
    if [[ $previous == --recipe || $previous == --check ]]; then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$("$program" --list | cut -d' ' -f1)" -- "$typed")
    fi
}
complete -o filenames -F _somelife somelife
