# shellcheck shell=bash
# Completion in bash for tornado and its wrappers. Commands and options come from their own help,
# and where nothing is offered, bash completes file names.

# Prints the options that a command's help lists.
_tornado_options() {
  "$@" 2>/dev/null | grep -Eo '^ +-[^ ]+' | tr , '\n' | grep -Eo -- '-[-a-z]+=?'
}

_tornado_commands() {
  "$1" --help 2>/dev/null | sed -En '/^Subcommands:/,/^$/s/^  ([a-z]+).*/\1/p'
}

_tornado() {
  local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]-} words=
  # Bash takes an equals sign for a word of its own.
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

  if [[ $previous == --tornado-from ]]; then
    words='openmp openacc stdpar openmp,openacc'
  elif [[ $previous == --emit ]]; then
    words='source opencl bundle'
  elif [[ ${program##*/} == tornado ]] && ((COMP_CWORD == 1)); then
    words="$(_tornado_commands "$program") --help --version"
    [[ $current == --t* ]] && words=$(_tornado_options "$program" --tornado-help)
  elif [[ $current != -* || " ${COMP_WORDS[*]:0:COMP_CWORD} " == *' -- '* ]]; then
    words=
  elif [[ ${program##*/} == tornado ]] && _tornado_commands "$program" | grep -qFx -- "$command"; then
    words=$(_tornado_options "$program" "$command" --help)
  else
    words=$(_tornado_options "$program" --tornado-help)
  fi

  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *= ]]; then
    compopt -o nospace 2>/dev/null
  fi
  return 0
}

complete -o bashdefault -o default -F _tornado \
  tornado tornado-cc tornado-c++ tornado-gcc tornado-g++ tornado-clang tornado-clang++
