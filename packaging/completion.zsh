#compdef typescope
# Completion of typescope for zsh. It reads the commands and options from the program's --help.

local -a listed=(${(f)"$($words[1] --help | sed -nE 's/^  ([a-z]+)  +/\1:/p')"}) command options
(( CURRENT > 2 )) && [[ -n ${(M)listed:#$words[2]:*} ]] && command=($words[2])

if [[ $PREFIX == -* ]]; then
  options=(${(f)"$($words[1] $command --help | sed -nE 's/^ +(-., )?(--[a-z0-9-]+).*  (\S)/\2:\3/p')"})
  _describe option options
else
  (( CURRENT == 2 )) && _describe command listed
  _files
fi
