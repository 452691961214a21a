# shellcheck shell=bash
# Completion for bash, and for zsh after `autoload bashcompinit; bashcompinit`.
# Commands and options are read from --help, so they are never out of date.

_fossick() {
  local program=$1 current=$2 word command='' commands words=''
  commands=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p')
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word != -- ]] || return 0
    if [[ -z $command ]] && grep -qxF -- "$word" <<<"$commands"; then command=$word; fi
  done

  if [[ $3 =~ ^(-C|--config|--record|--allow-root|--mask-root)$ ]]; then
    return 0
  elif [[ $current == -* ]]; then
    words=$({ "$program" --help && "$program" ${command:+"$command"} --help; } |
      grep -oE '^  (-[-[:alnum:]]+, )*-[-[:alnum:]]+' | tr -s ', ' '\n' | sort -u)
  elif [[ -z $command ]]; then
    words=$commands
  fi
  # shellcheck disable=SC2207 # No word holds a space, and zsh has no mapfile.
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _fossick fossick
