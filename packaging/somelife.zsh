#compdef somelife
# The options and their choices come from somelife's own help.
local line option value action
local -a specs recipes match mbegin mend
for line in ${(f)"$($words[1] --help 2>/dev/null)"}; do
    [[ $line =~ '^  (--[a-z-]+) ([^ ]*) +(.*)$' ]] || continue
    option=$match[1] value=$match[2]
    case $option:$value in
    --recipe:* | --check:*) action='->recipe' ;;
    *'|'*) action="(${value//|/ })" ;;
    *:FILE*) action=_files ;;
    *) action=' ' ;;
    esac
    specs+=("${option}[$match[3]]${value:+:$value:$action}")
done

local state state_descr context
local -A opt_args
_arguments $specs '1:file:_files' && return
if [[ $state == recipe ]]; then
    recipes=(${${(f)"$($words[1] --list)"}%% *})
    _alternative "recipes:bundled recipe:($recipes)" 'files:file:_files'
fi
