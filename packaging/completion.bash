# Completion of typescope for bash. It reads the commands and options from the program's --help.

_typescope() {
  local program=${1/#\~\//$HOME/} current=$2 commands command=() help words word first=1 wants_value=
  help=$("$program" --help 2>/dev/null)
  commands=$(sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p' <<<"$help")
  if [ "$COMP_CWORD" -gt 1 ] && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
    command=("${COMP_WORDS[1]}") first=2
    help=$("$program" "${command[@]}" --help 2>/dev/null)
  fi

  # What follows the program's file is the program's own, and an option's value is no option.
  COMPREPLY=()
  for word in "${COMP_WORDS[@]:first:COMP_CWORD-first}"; do
    if [[ $word == [=:] ]] || grep -qE -- "^ +(-., )?(${word//[^a-z-]/}|${word//[^a-z-]/}, \S+) [A-Z[]" <<<"$help"; then
      wants_value=1
    elif [[ $word == -- || ($word != -* && ! $wants_value && $help == *"FILE [ARGS]"*) ]]; then
      return
    else
      wants_value=
    fi
  done
  [ -z "$wants_value" ] || return

  if [[ $current == -* ]]; then
    words=$(sed -nE 's/^ +((-.), )?(--[a-z0-9-]+).*/\2 \3/p' <<<"$help")
  elif [ "$COMP_CWORD" -eq 1 ]; then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$current")
    words=$commands
  elif [ ${#command[@]} -gt 0 ]; then
    words=$(sed -nE 's/^  ([a-z]+)( [A-Z]+)?  .*/\1/p' <<<"$help") # The actions of `attach`.
  fi
  mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _typescope typescope
